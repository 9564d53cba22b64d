"""A simulated player with the user's own leaks."""

from trainer.blackjack.hands import Move
from trainer.blackjack.rules import Rules
from trainer.progress.own_edge import OwnEdge
from trainer.skills.strategy.real_play import real_play
from trainer.skills.strategy.situations import EVEN_MONEY, INSURANCE
from trainer.strategy.players import ErringPlayer, Error


def own_player(rules: Rules, edge: OwnEdge) -> ErringPlayer:
    """Makes each leak's costliest move just often enough to lose what the leak does."""
    stakes, shares = real_play(rules), {}
    for leak in edge.leaks:
        by_offer = stakes[leak.situation].values()
        always = 100 * sum(times * costs.get(leak.move, 0) for times, costs in by_offer)
        shares[leak.situation, leak.move] = leak.percent / max(always, leak.percent)
    errors = frozenset(
        Error(at.row, at.upcard, at.move, move, share)
        for (at, move), share in shares.items()
        if at.row
    )
    others, naturals = (shares.get((each, Move.INSURE), 0) for each in (INSURANCE, EVEN_MONEY))
    return ErringPlayer(rules, errors, (others, naturals))
