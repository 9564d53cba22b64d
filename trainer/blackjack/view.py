"""What the players can see of a table. Nothing in it depends on a card that is face down."""

from typing import NamedTuple

from trainer.blackjack.cards import Card
from trainer.blackjack.hands import Hand, Move
from trainer.blackjack.round import Action, Round
from trainer.blackjack.rules import Rules
from trainer.blackjack.seats import Outcome, Pile, PlayedHand, Seat


class CardView(NamedTuple):
    # None while it is face down.
    card: Card | None
    # Its place in the round's order of dealing, from 0.
    order: int


class DealerView(NamedTuple):
    cards: tuple[CardView, ...]
    # Of the cards that are face up.
    total: int
    is_soft: bool
    is_natural: bool
    peeked: bool
    # How many cards were out when the dealer began to play, which is when a hole card turns over.
    began_at: int | None


class HandView(NamedTuple):
    cards: tuple[CardView, ...]
    total: int
    is_soft: bool
    # With any double.
    bet: int
    doubled: bool
    surrendered: bool
    active: bool
    # None, and 0, until the hand is settled.
    outcome: Outcome | None
    net: int


class SeatView(NamedTuple):
    hands: tuple[HandView, ...]
    # The bet that the round began with.
    bet: int
    # Those not on the felt. Once the round is over, all that the player has.
    chips: int
    insurance: int
    insurance_net: int | None
    # A first move named before the peek and not carried out yet, or at all.
    declared: Move | None
    net: int


class RoundView(NamedTuple):
    dealer: DealerView
    seats: tuple[SeatView, ...]
    # None once the round is over.
    action: Action | None
    cards_dealt: int


class TableView(NamedTuple):
    rules: Rules
    # None before the first deal.
    round: RoundView | None
    shoe_size: int
    in_shoe: int
    in_tray: int
    behind_cut_card: int
    # The shoe will be shuffled before the next deal.
    cut_card_out: bool


def view_round(round: Round) -> RoundView:
    action = round.action
    active = round.seats[action.seat].hands[action.hand] if action else None
    seats = tuple(_view_seat(seat, active) for seat in round.seats)
    return RoundView(_view_dealer(round), seats, action, len(round.dealt))


def _view_cards(pile: Pile, face_up: int) -> tuple[CardView, ...]:
    return tuple(
        CardView(card if place < face_up else None, order)
        for place, (card, order) in enumerate(zip(pile.cards, pile.order, strict=True))
    )


def _view_dealer(round: Round) -> DealerView:
    face_up = 1 if round.action else len(round.dealer.cards)
    seen = Hand(round.dealer.values[:face_up])
    return DealerView(
        cards=_view_cards(round.dealer, face_up),
        total=seen.total,
        is_soft=seen.is_soft,
        is_natural=seen.is_natural,
        peeked=round.peeked,
        began_at=round.dealer_began_at,
    )


def _view_seat(seat: Seat, active: PlayedHand | None) -> SeatView:
    hands = tuple(
        HandView(
            cards=_view_cards(hand, len(hand.cards)),
            total=hand.total,
            is_soft=hand.is_soft,
            bet=hand.bet,
            doubled=hand.doubled,
            surrendered=hand.surrendered,
            active=hand is active,
            outcome=hand.outcome,
            net=hand.net,
        )
        for hand in seat.hands
    )
    return SeatView(
        hands=hands,
        bet=seat.stake.bet,
        chips=seat.chips,
        insurance=seat.insurance,
        insurance_net=seat.insurance_net,
        declared=seat.declared,
        net=seat.net,
    )
