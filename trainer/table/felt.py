"""Where a round's cards lie on the felt, and when each new one lands."""

from typing import NamedTuple

from trainer.blackjack.cards import Card
from trainer.blackjack.view import CardView, HandView, RoundView, SeatView
from trainer.table.play import own_seat

# Time is in beats, for which the style sheet has rules. However many cards are new, the last
# lands by the last beat.
_BEATS_PER_CARD = 3
_LAST_BEAT = 20
# A counter's cards come one to a beat, and the beats are longer.
_LAST_COUNTED_BEAT = 40
_CARDS_IN_A_ROW = 16


class Laid(NamedTuple):
    # None while it is face down.
    card: Card | None
    # The beats on which it lands and flips face up. None if it had done so already.
    lands: int | None
    flips: int | None = None


class LaidSeat(NamedTuple):
    seat: SeatView
    # Seats to the right of the user's, as the user sees them. The deal starts from the right.
    place: int
    hands: list[tuple[HandView, list[Laid]]]


class Felt(NamedTuple):
    dealer: list[Laid]
    own: LaidSeat
    others: list[LaidSeat]
    last_beat: int

    @property
    def is_packed(self) -> bool:
        """Whether the other players' cards take more than one row on a small phone."""
        return sum(len(laid) for seat in self.others for _, laid in seat.hands) > _CARDS_IN_A_ROW


def lay_out(round: RoundView, cards_seen: int | None, *, is_counted: bool = False) -> Felt:
    """Cards after the first `cards_seen` are new. With None, nothing is."""
    events: list[float] = []
    flipping = None
    if cards_seen is not None:
        events += range(cards_seen, round.cards_dealt)
        began = round.dealer.began_at
        if began is not None and any(card.order < began for card in round.dealer.cards[1:]):
            flipping = began - 0.5
            events.append(flipping)
    each, last = (1, _LAST_COUNTED_BEAT) if is_counted else (_BEATS_PER_CARD, _LAST_BEAT)
    pace = min(each, last / max(len(events) - 1, 1))
    beats = {event: int(number * pace) for number, event in enumerate(sorted(events))}

    def lay(cards: tuple[CardView, ...]) -> list[Laid]:
        return [Laid(card, beats.get(order)) for card, order in cards]

    dealer = lay(round.dealer.cards)
    if flipping is not None:
        dealer[1] = dealer[1]._replace(flips=beats[flipping])
    middle = own_seat(round.seats)
    seats = [
        LaidSeat(seat, middle - number, [(hand, lay(hand.cards)) for hand in seat.hands])
        for number, seat in enumerate(round.seats)
    ]
    own = seats.pop(middle)
    return Felt(dealer, own, seats, max(beats.values(), default=0))
