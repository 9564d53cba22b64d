"""One round, from the deal to the last payment: ask where the `action` is, and `push` a move."""

from collections.abc import Generator, Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.blackjack.cards import ACE, TEN, Card
from trainer.blackjack.hands import Hand, Matchup, Move, legal_moves
from trainer.blackjack.rules import Rules
from trainer.blackjack.seats import Outcome, Pile, PlayedHand, Seat, Stake, check_stakes
from trainer.blackjack.shoe import CardSource, OutOfCardsError

# The moves that put up a second bet.
RAISES = (Move.DOUBLE, Move.SPLIT)


class MoveError(ValueError):
    """A move or a deal that is not on offer. It changes nothing, and the message can be shown."""


class Action(NamedTuple):
    """A choice that the round is waiting for. A hand with a single move is never asked."""

    seat: int
    hand: int
    matchup: Matchup
    # What is on offer: the matchup's moves, less any that the player has no chips for.
    moves: tuple[Move, ...]
    # What a double, a split or insurance would put up, and what it would with ample chips.
    # Even money puts up nothing, so there both are 0.
    extra: int
    full_extra: int
    # The dealer has yet to peek, so any move but surrender waits.
    before_peek: bool = False

    @property
    def even_money(self) -> bool:
        return self.matchup.insurance and not self.full_extra

    @property
    def share(self) -> Fraction:
        """How much of a double, a split or insurance the player can pay for, from 0 to 1."""
        return Fraction(self.extra, self.full_extra) if self.full_extra else Fraction(1)


# A stretch of the round: it yields each action, and is sent the move made.
_Steps = Generator[Action, Move, None]


class Round:
    """Seats are numbered from 0 at the dealer's left. `dealer` and `dealt` hold the hole card."""

    def __init__(self, rules: Rules, shoe: CardSource, stakes: Sequence[Stake]) -> None:
        check_stakes(stakes)
        self.rules = rules
        self.seats = [Seat(stake) for stake in stakes]
        self.dealer = Pile()
        # With the rules and the stakes, these two replay the round.
        self.dealt: list[Card] = []
        self.moves: list[Move] = []
        self.peeked = False
        # How many cards were out when the dealer began to play.
        self.dealer_began_at: int | None = None
        self._natural_possible = True
        self._shoe = shoe
        self._steps = self._play()
        # None once the round is over.
        self.action: Action | None = next(self._steps, None)

    def push(self, move: Move) -> None:
        """Make the move for the seat that has the action, and play on to the next choice."""
        if self.action is None:
            raise MoveError("The round is over.")
        if move not in self.action.moves:
            raise MoveError(
                f"That move is not on offer. Choose from {', '.join(self.action.moves)}."
            )
        self.moves.append(move)
        try:
            self.action = self._steps.send(move)
        except StopIteration:
            self.action = None

    def _play(self) -> _Steps:
        try:
            self._deal()
            upcard = self.dealer.values[0]
            if upcard == ACE:
                yield from self._offer_insurance()
            if upcard not in (ACE, TEN):
                self._rule_out_natural()
            elif self.rules.peek:
                if self.rules.early_surrender:
                    yield from self._take_declarations()
                self.peeked = True
                if self.dealer.is_two_card_21:
                    self._finish()
                    return
                self._rule_out_natural()
            for number, seat in enumerate(self.seats):
                # A split lengthens the list as it is walked.
                index = 0
                while index < len(seat.hands):
                    yield from self._play_hand(number, index)
                    index += 1
            self._finish()
        except OutOfCardsError:
            self._void()

    def _draw(self, pile: Pile) -> None:
        card = self._shoe.draw()
        pile.add(card, len(self.dealt))
        self.dealt.append(card)

    def _deal(self) -> None:
        for seat in self.seats:
            self._draw(seat.hands[0])
        self._draw(self.dealer)
        for seat in self.seats:
            self._draw(seat.hands[0])
        if self.rules.peek:
            self._draw(self.dealer)

    def _offer_insurance(self) -> _Steps:
        for number, seat in enumerate(self.seats):
            hand = seat.hands[0]
            matchup = Matchup(hand.cards, self.dealer.cards[0], insurance=True)
            moves = matchup.moves(self.rules)
            even_money = matchup.is_even_money(self.rules)
            full = 0 if even_money else hand.bet // 2
            extra = min(full, seat.chips)
            if not even_money and not extra:
                continue
            if (yield Action(number, 0, matchup, moves, extra, full)) == Move.DECLINE:
                continue
            if even_money:
                seat.settle(hand, Outcome.EVEN_MONEY, self.rules)
            else:
                seat.insure(extra)

    def _take_declarations(self) -> _Steps:
        """Early surrender is weighed against every other move, so all are offered at once."""
        for number, seat in enumerate(self.seats):
            action = self._action(number, 0)
            if action is None or Move.SURRENDER not in action.moves:
                continue
            move = yield action._replace(before_peek=True)
            if move == Move.SURRENDER:
                self._surrender(seat, seat.hands[0])
            else:
                seat.declared = move

    def _rule_out_natural(self) -> None:
        self._natural_possible = False
        for seat in self.seats:
            seat.settle_insurance(-1)
            if seat.has_natural and seat.hands[0].outcome is None:
                seat.settle(seat.hands[0], Outcome.BLACKJACK, self.rules)

    def _action(self, number: int, index: int) -> Action | None:
        seat = self.seats[number]
        hand, hands = seat.hands[index], len(seat.hands)
        moves = legal_moves(Hand(hand.values, hands), self.dealer.values[0], self.rules)
        extra = seat.can_match(hand)
        if not extra:
            moves = tuple(move for move in moves if move not in RAISES)
        if len(moves) == 1:
            return None
        matchup = Matchup(hand.cards, self.dealer.cards[0], hands)
        return Action(number, index, matchup, moves, extra, hand.bet)

    def _play_hand(self, number: int, index: int) -> _Steps:
        seat = self.seats[number]
        hand = seat.hands[index]
        while hand.outcome is None and hand.total < 21 and not hand.doubled:
            # A split hand gets its second card only when the action reaches it.
            if len(hand.cards) == 1:
                self._draw(hand)
            if seat.declared:
                move, seat.declared = seat.declared, None
            elif action := self._action(number, index):
                move = yield action
            else:
                return

            if move == Move.STAND:
                return
            if move == Move.SURRENDER:
                self._surrender(seat, hand)
                return
            if move == Move.SPLIT:
                seat.split(index)
                hand = seat.hands[index]
                continue
            if move == Move.DOUBLE:
                seat.double(hand)
            self._draw(hand)
            if hand.total > 21:
                seat.settle(hand, Outcome.BUST, self.rules)

    def _surrender(self, seat: Seat, hand: PlayedHand) -> None:
        hand.surrendered = True
        # With no hole card, a late surrender waits: a dealer natural takes the whole bet.
        if self.rules.early_surrender or not self._natural_possible:
            seat.settle(hand, Outcome.SURRENDER, self.rules)

    def _open_hands(self) -> list[tuple[Seat, PlayedHand]]:
        return [(seat, hand) for seat in self.seats for hand in seat.hands if not hand.outcome]

    def _finish(self) -> None:
        dealer, open_hands = self.dealer, self._open_hands()
        self.dealer_began_at = len(self.dealt)
        if not self.rules.peek:
            self._draw(dealer)
        for seat in self.seats:
            seat.settle_insurance(2 if dealer.is_two_card_21 else -1)
        # The dealer draws only against a hand whose result it can change.
        if any(not hand.surrendered and not seat.has_natural for seat, hand in open_hands):
            while dealer.total < (18 if dealer.is_soft and self.rules.hits_soft_17 else 17):
                self._draw(dealer)
        for seat, hand in open_hands:
            seat.settle(hand, seat.showdown(hand, dealer), self.rules)

    def _void(self) -> None:
        """Seven seats that split and hit enough can hold a whole deck. Open bets go back."""
        if self.dealer_began_at is None:
            self.dealer_began_at = len(self.dealt)
        for seat in self.seats:
            seat.settle_insurance(0)
        for seat, hand in self._open_hands():
            seat.settle(hand, Outcome.VOID, self.rules)
