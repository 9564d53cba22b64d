"""Every decision of real play, with how often it comes up and what each wrong move costs."""

from collections.abc import Mapping, Sequence
from random import Random

from trainer.blackjack.cards import ACE, TEN
from trainer.blackjack.hands import Move, legal_moves
from trainer.blackjack.rules import Rules
from trainer.skills.strategy.catalogue import Form, Way, catalogue
from trainer.skills.strategy.dealing import deal_matchup
from trainer.skills.strategy.situations import EVEN_MONEY, INSURANCE, ChartSituation
from trainer.skills.strategy.skill import StrategyQuestion
from trainer.strategy.edge import Offer, Stake, insurance_frequencies, stakes
from trainer.strategy.odds import insurance_value

Stakes = Mapping[ChartSituation, Mapping[Offer, Stake]]


def real_play(rules: Rules) -> Stakes:
    offer = frozenset([Move.INSURE, Move.DECLINE])
    others, naturals = insurance_frequencies(rules)
    on_all = -(others + naturals) * insurance_value(rules.decks, ())
    on_a_natural = -insurance_value(rules.decks, (ACE, TEN))
    on_another = (on_all - naturals * on_a_natural) / others
    return {
        **{ChartSituation(*key): by_offer for key, by_offer in stakes(rules).items()},
        INSURANCE: {offer: Stake(others, {Move.INSURE: on_another})},
        EVEN_MONEY: {offer: Stake(naturals, {Move.INSURE: on_a_natural})},
    }


def ways_offering(situation: ChartSituation, offer: Offer, rules: Rules) -> list[Way]:
    """The ways to deal a situation with exactly these moves on offer."""
    ways = []
    for way in catalogue(rules).get(situation, ()):
        if situation.row is None:
            ways.append(way)
        elif way.form is Form.MULTI_CARD:
            ways += [way] if offer == {Move.HIT, Move.STAND} else []
        elif hands := [h for h in way.hands if offer == {*legal_moves(h, situation.upcard, rules)}]:
            ways.append(way._replace(hands=tuple(hands)))
    return ways


def deal_in(
    situation: ChartSituation, ways: Sequence[Way], rules: Rules, rng: Random
) -> StrategyQuestion:
    return StrategyQuestion(rules, deal_matchup(situation, ways, rules, rng))
