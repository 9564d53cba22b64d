"""A plain calculator that deals every card in turn. It shares nothing with the engine.

Values include the dealer's natural. At a peek table that takes one bet, however play would go.
"""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from trainer.blackjack.cards import VALUES, in_shoe
from trainer.blackjack.hands import Hand, Move, legal_moves

NATURAL, SURRENDERED = "natural", 0


def without(shoe, *values):
    return tuple(count - values.count(value) for value, count in zip(VALUES, shoe, strict=True))


def draws(shoe):
    """Each card, its chance, and the shoe that it leaves."""
    cards = sum(shoe)
    return [(i + 1, n / cards, (*shoe[:i], n - 1, *shoe[i + 1 :])) for i, n in enumerate(shoe) if n]


def dealer_ends(upcard, shoe, hits_soft_17):
    """The chance of each total, a bust being 22, and of a natural."""
    ends, left, cards = defaultdict(float), list(shoe), sum(shoe)

    def draw(low, has_ace, drawn, chance):
        for value, count in zip(VALUES, left, strict=True):
            if not count:
                continue
            then = chance * count / (cards - drawn)
            soft = (has_ace or value == 1) and low + value <= 11
            total = low + value + 10 * soft
            if total == 21 and not drawn:
                ends[NATURAL] += then
            elif total > 17 or (total == 17 and not (soft and hits_soft_17)):
                ends[min(total, 22)] += then
            else:
                left[value - 1] -= 1
                draw(low + value, soft, drawn + 1, then)
                left[value - 1] += 1

    draw(upcard, upcard == 1, 0, 1)
    return ends


class Others(NamedTuple):
    """The player's other hands."""

    pair: int = 0
    waiting: int = 0
    resplits: int = 0
    # Each finished hand's total and bet.
    done: tuple = ()


class SlowCalculator:
    def __init__(self, rules, upcard):
        self.rules, self.upcard = rules, upcard
        self.shoe = without(tuple(in_shoe(value, rules.decks) for value in VALUES), upcard)
        for method in ("ends", "settle", "play", "best", "next_hand"):
            setattr(self, method, cache(getattr(self, method)))

    def odds(self, hand):
        """As the player sees them: given no natural once the dealer has peeked."""
        rules = self.rules
        moves = legal_moves(hand, self.upcard, rules)
        values = {move: self.alone(hand.values, move) for move in moves if move is not Move.SPLIT}
        if Move.SPLIT in moves:
            values[Move.SPLIT] = self.split(hand)
        if rules.early_surrender and Move.SURRENDER in moves and not hand.after_split:
            return values | {Move.SURRENDER: -0.5}
        if not rules.peek:
            return values
        natural = self.ends(without(self.shoe, *hand.values)).get(NATURAL, 0)
        return {move: (value + natural) / (1 - natural) for move, value in values.items()}

    def split(self, hand):
        pair, shoe = hand.values[0], without(self.shoe, *hand.values)
        room = self.rules.max_hands - hand.hands - 1 if pair != 1 or self.rules.resplit_aces else 0
        return max(self.next_hand(shoe, Others(pair, 2, resplits)) for resplits in (0, room))

    def ends(self, shoe):
        return dealer_ends(self.upcard, shoe, self.rules.hits_soft_17)

    def settle(self, shoe, done):
        return sum(chance * self.winnings(end, done) for end, chance in self.ends(shoe).items())

    def winnings(self, end, done):
        if end == NATURAL and self.rules.peek:
            return -1
        won = 0
        for total, bet in done:
            if total == SURRENDERED:
                won -= 1 if end == NATURAL and not self.rules.early_surrender else 0.5
            elif total > 21 or end == NATURAL or total < end <= 21:
                won -= bet
            elif total != end:
                won += bet
        return won

    def play(self, cards, move, shoe, others):
        """Make the move, play on as is best for these cards alone, and go to the next hand."""
        if move is Move.SURRENDER:
            return self.finish(shoe, (SURRENDERED, 1), others)
        if move is Move.STAND:
            return self.finish(shoe, (Hand(cards).total, 1), others)
        value = 0
        for card, chance, rest in draws(shoe):
            hand = Hand(tuple(sorted((*cards, card))))
            if move is Move.DOUBLE or hand.is_bust:
                bet = 2 if move is Move.DOUBLE else 1
                value += chance * self.finish(rest, (min(hand.total, 22), bet), others)
            else:
                value += chance * self.play(hand.values, self.best(hand), rest, others)
        return value

    def finish(self, shoe, result, others):
        return self.next_hand(shoe, others._replace(done=tuple(sorted((*others.done, result)))))

    def alone(self, cards, move):
        return self.play(cards, move, without(self.shoe, *cards), Others())

    def best(self, hand):
        moves = [m for m in legal_moves(hand, self.upcard, self.rules) if m is not Move.SPLIT]
        if len(moves) == 1:
            return moves[0]
        return max(moves, key=lambda move: self.alone(hand.values, move))

    def next_hand(self, shoe, others):
        pair, waiting, resplits, done = others
        if not waiting:
            return self.settle(shoe, done)
        value = 0
        for card, chance, rest in draws(shoe):
            if card == pair and resplits:
                value += chance * self.next_hand(
                    rest, Others(pair, waiting + 1, resplits - 1, done)
                )
            else:
                hand, later = Hand((pair, card), hands=2), others._replace(waiting=waiting - 1)
                value += chance * self.play(hand.values, self.best(hand), rest, later)
        return value
