"""Choose the stored hands, and put their review together."""

from collections.abc import Callable
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection
from msgspec.structs import replace

from equity.database.loading import hands_in, load_hands, unread_hands
from equity.database.notes import hands_notes
from equity.database.payouts import recalled, remember
from equity.database.reviewing.habits import styles_before
from equity.database.reviewing.judgements import StoredJudge
from equity.database.schema import as_json, one_of
from equity.database.selection import (
    Where,
    choose,
    load_skips,
    load_tournaments,
    where,
    with_id,
    with_number,
)
from equity.database.state import read_state
from equity.database.store import Store
from equity.histories.copies import shared_ids
from equity.histories.heroes import Heroes
from equity.review.assembly import Assumptions, add_hands
from equity.review.deepening import deepen
from equity.review.filters import Filter
from equity.review.result import Review
from equity.review.tournaments.played import by_tournament

# A tournament's prizes and luck depend on all of its hands.
_WITH_TOURNAMENTS = f"""
    SELECT number FROM hands WHERE tournament AND (site, coalesce(tournament_id, file)) IN (
        SELECT (site, coalesce(tournament_id, file)) FROM hands
        WHERE tournament AND number IN {one_of("BIGINT")})"""


class Wish(NamedTuple):
    """Of the hands that fit a filter: those with an id, the one with a number, or the latest."""

    hand: object
    number: int | None
    latest: int | None

    def numbers(self, con: Connection, fits: Where) -> list[int]:
        if self.number is not None:
            return [with_number(con, self.number)]
        if self.hand is not None:
            return with_id(con, self.hand, fits)
        query = "SELECT number FROM hands WHERE {} ORDER BY time DESC NULLS LAST, number DESC"
        return [row[0] for row in fits.rows(con, f"{query} LIMIT {self.latest or 'ALL'}")]


def review_stored(
    store: Store,
    home: Store,
    chosen: Filter,
    wish: Wish,
    assumed: Assumptions,
    deep: bool,
    processes: int | None,
    progress: Callable[[float], object],
) -> Review:
    """`home` keeps the user's payouts. `store` is the same, or its copy with another hero."""
    assumed.remembered = home.state().payouts
    with store.reading() as con:
        choice, _ = choose(con, chosen)
        wanted = wish.numbers(con, where(choice))
        mates = con.execute(_WITH_TOURNAMENTS, [as_json(wanted)]).fetchall()
        numbers = sorted({*wanted, *(row[0] for row in mates)})
        review, seats, notes = _outline(con), styles_before(con, numbers), hands_notes(con)
    loaded = dict(load_hands(store, numbers))
    numbers, hands = list(loaded), list(loaded.values())
    review.warnings += shared_ids(hands)
    judge = StoredJudge(store, numbers, assumed.your_range, processes, review.warnings)
    habits = enumerate(seats.get(number, ()) for number in numbers)
    add_hands(review, hands, habits, assumed, judge, float if deep else progress)
    played = by_tournament(hands, review.tournaments)
    if assumed.prizes is not None:
        review.warnings += remember(home, played, assumed.prizes)
    elif assumed.remembered:
        review.payouts = recalled(played, assumed.remembered)
    is_wanted = set(wanted)
    review.hands = [
        replace(hand, **notes[number]) if number in notes else hand
        for number, hand in zip(numbers, review.hands, strict=True)
        if number in is_wanted
    ]
    is_one = wish.hand is not None or wish.number is not None
    if deep:
        numbers = [number for number in numbers if number in is_wanted]
        judge = StoredJudge(store, numbers, assumed.your_range, processes, review.warnings)
        deepen(review, is_one, judge, progress)
    review = review.narrowed(choice)
    if is_one:
        review.keep_to_its_hands()
    else:
        review.filtered_out += choice.kept - len(wanted)
    return review


def _outline(con: Connection) -> Review:
    """The review without its hands."""
    state, unread = read_state(con), unread_hands(con)
    review = Review([], load_skips(con), 0, [])
    review.tournaments = load_tournaments(con)
    if unread:  # one hand of each of the hero's names, and those that a skip may be a copy of
        telling = con.execute("""
            SELECT min(number) FROM hands WHERE hero IS NOT NULL GROUP BY site, hero
            UNION SELECT number FROM hands WHERE id != '' AND id IN (SELECT id FROM skips)""")
        hands = hands_in(con, [row[0] for row in telling.fetchall()])
        heroes = Heroes(state.heroes, state.met)
        review.left_out_at = heroes.left_out(list(hands.values()), unread)
    return review
