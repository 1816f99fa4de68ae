"""One reviewed hand: the settled hand, and what has been found of it, under players' names."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from operator import attrgetter
from typing import Any

from equity.betting.moves import Value
from equity.histories.deal import cards_text, street_names
from equity.histories.hand import Hand, time_order
from equity.histories.plain import plain
from equity.judging.plays import Play
from equity.judging.showdown import Showdown, remark
from equity.reads.ranges import Reading
from equity.review.streets import Street, streets
from equity.review.tournaments.prize_money import AtStake, PrizeMoney
from equity.review.views import Decision, Shove, as_decision, as_shove
from equity.tournament.payout import Payout

_KEYS = """file id site time game currency tournament big_blind board hero cards rake net
    all_in_street all_in_ev streets plays decisions note position stacks boards opponents shoves
    tournament_id prize_money prize_note tags your_note""".split()  # noqa: SIM905


def _from(path: str) -> Any:
    return property(attrgetter(path))


class ReviewedHand(Value, frozen=True):
    """Money is exact, in the table's currency, and expected values are to the cent."""

    settled: Hand
    showdown: Showdown
    at_stake: AtStake
    reading: Reading | None = None  # in Hold'em, with a hero
    plays: tuple[Play, ...] = ()
    prize_money: PrizeMoney | None = None
    tags: tuple[str, ...] = ()  # these two are the user's, from the database
    your_note: str | None = None

    file, id, rake = _from("settled.file"), _from("settled.id"), _from("settled.rake")
    hero, hero_net = _from("settled.hero_name"), _from("settled.hero_net")
    game, prize_note = _from("settled.deal.game"), _from("at_stake.note")
    site, room = _from("settled.table.site"), _from("settled.table.room")
    currency, unit = _from("settled.table.currency"), _from("settled.table.unit")
    big_blind, tournament = _from("settled.table.big_blind"), _from("settled.table.tournament")
    tournament_id = _from("settled.table.tournament_id")

    def to_dict(self) -> dict[str, Any]:
        return plain(self, _KEYS)

    def _by_name(self, amounts: Sequence[Decimal]) -> dict[str, Decimal]:
        hand = self.settled
        return {hand.players[seat]: amounts[seat] for seat in hand.seating if seat < len(amounts)}

    @property
    def time(self) -> str | None:
        return self.settled.time or None

    @property
    def board(self) -> str:
        board = self.settled.deal.boards[0]
        return cards_text(board) if len(board) > 1 else ""

    @property
    def boards(self) -> tuple[str, ...]:
        return tuple([cards_text(board) for board in self.settled.deal.boards if board])

    @property
    def cards(self) -> dict[str, str]:
        names, deal = self.settled.players, self.settled.deal
        return {names[seat]: cards_text(deal.cards[seat]) for seat in deal.shown}

    @property
    def stacks(self) -> dict[str, Decimal]:
        return dict(zip(self.settled.players, self.settled.starting_stacks, strict=False))

    @property
    def positions(self) -> dict[str, str]:
        return dict(zip(self.settled.players, self.settled.positions, strict=False))

    @property
    def position(self) -> str | None:
        hero, positions = self.settled.hero, self.settled.positions
        return positions[hero] if positions and hero is not None else None

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple([self.settled.players[seat] for seat in self.settled.opponents])

    @property
    def net(self) -> dict[str, Decimal]:
        return self._by_name(self.settled.net)

    @property
    def all_in_ev(self) -> dict[str, Decimal] | None:
        return self._by_name(self.showdown.all_in_ev) or None

    @property
    def all_in_street(self) -> str | None:
        street = self.showdown.all_in_street
        return None if street is None else street_names(self.game)[street]

    @property
    def streets(self) -> tuple[Street, ...]:
        return streets(self.settled, self.showdown)

    @property
    def note(self) -> str | None:
        return self.showdown.doubt or remark(self.settled, self.showdown)

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple([as_decision(self.settled, play) for play in self.plays if play.price])

    @property
    def shoves(self) -> tuple[Shove, ...]:
        return tuple([as_shove(play) for play in self.plays if play.all_in])

    @property
    def hero_all_in(self) -> bool:
        """Whether the hero had a live hand in a priced all-in."""
        return bool(self.showdown.all_in_ev) and self.settled.hero in self.showdown.seats

    @property
    def hero_adjusted_net(self) -> Decimal:
        """The all-in EV where there is one, else the net."""
        hero, ev = self.settled.hero, self.showdown.all_in_ev
        return ev[hero] if ev and hero is not None else self.settled.hero_net

    @property
    def prize_luck(self) -> float:
        """The hero's net less the all-in EV, in prizes. Others' all-ins count too."""
        money, hero = self.prize_money, self.settled.hero_name
        return (
            money.net[hero] - money.all_in_ev[hero] if money and money.all_in_ev and hero else 0.0
        )

    @property
    def payout(self) -> Payout | None:
        return self.at_stake.payout(self.settled)


def by_time(hands: Iterable[ReviewedHand]) -> list[ReviewedHand]:
    return sorted(hands, key=lambda hand: time_order(hand.settled))
