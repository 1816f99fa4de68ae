"""Summaries and hands, matched by site and id, make the record of each tournament."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from equity.errors import quote
from equity.histories.hand import Hand
from equity.histories.heroes import Heroes
from equity.histories.record import ZERO, amount_text
from equity.histories.summaries.summary import Finish, Summary
from equity.review.tournaments.printed import fill_from_hands
from equity.review.tournaments.record import Tournament

_Key = tuple[str, str]  # the site and the tournament's id


class Summaries:
    def __init__(self, heroes: Heroes) -> None:
        self._heroes = heroes
        self._kept: dict[_Key, list[Summary]] = {}
        self._named: dict[_Key, str] = {}  # the player whom the user named, if one is listed

    def add(self, summary: Summary) -> None:
        key = summary.site, summary.id
        if named := self._heroes.among({one.player for one in summary.finishes}, summary.owner):
            self._named[key] = named
        if summary.owner:  # thousands of other players' places would fill the memory
            wanted = summary.owner, named
            summary.finishes = [one for one in summary.finishes if one.player in wanted]
        if summary not in (kept := self._kept.setdefault(key, [])):
            kept.append(summary)

    def match(
        self, hands: Iterable[Hand], known: Iterable[tuple[str, str]] = ()
    ) -> list[Tournament]:
        """A record for each tournament that has a summary or a hand, in order of time.

        `known` has sites, each with a name that the hero has there in other hands.
        """
        played: dict[_Key, list[Hand]] = {}
        names = defaultdict[str, set[str | None]](set)  # the hero's, by site
        for site, name in known:
            names[site].add(name)
        for hand in hands:
            names[hand.table.site].add(hand.hero_name)
            if hand.table.tournament_id:
                played.setdefault((hand.table.site, hand.table.tournament_id), []).append(hand)
        self._follow_converted(played)
        played = {key: [] for key in self._kept} | played
        for (site, _), kept in self._kept.items():
            names[site].update(one.owner for one in kept)
        found = [self._tournament(key, own, names[key[0]]) for key, own in played.items()]
        return sorted(found, key=lambda one: one.time or "undated")

    def _follow_converted(self, played: dict[_Key, list[Hand]]) -> None:
        """Give a site's summary to its hands in another format, unless the site's own are here."""
        for key, hands in played.items():
            original = hands[0].table.room, key[1]
            if original in self._kept and original not in played:
                self._kept[key] = self._kept.pop(original)
                if original in self._named:
                    self._named[key] = self._named.pop(original)

    def _tournament(self, key: _Key, hands: list[Hand], names: set[str | None]) -> Tournament:
        hands.sort(key=lambda hand: (hand.time, len(hand.id), hand.id))
        knockout = any(hand.table.knockout for hand in hands)
        made = Tournament(*key, hands=len(hands), knockout=knockout)
        if summaries := self._kept.get(key):
            hero = self._named.get(key) or _hero(summaries, hands, names)
            own = [hand for hand in hands if hero and hand.hero_name == hero]
            notes = _fill_from_summaries(made, summaries, hero, own)
            made.note = " ".join(dict.fromkeys(notes)) or None
        else:
            own = [hand for hand in hands if hand.hero_name]
            made.time = next((hand.time for hand in hands if hand.time), None)
            made.note = "No summary was read."
        if own and made.place is None:
            made.place = _place(own[-1])
        fill_from_hands(made, hands)
        return made


def _hero(summaries: list[Summary], hands: list[Hand], names: set[str | None]) -> str | None:
    """The hero of its hands, or a summary's owner, or the one known hero among its players."""
    listed = {finish.player for summary in summaries for finish in summary.finishes}
    for players in {hand.hero_name for hand in hands}, {one.owner for one in summaries}, names:
        if len(found := listed.intersection(players)) == 1:
            return found.pop()
    return None


def _fill_from_summaries(
    made: Tournament, summaries: list[Summary], hero: str | None, hands: list[Hand]
) -> Iterator[str]:
    """Fill in the record from the summaries and the hero's hands, and yield the notes."""
    own = [
        _heros_part(hero, one) for one in summaries if any(it.player == hero for it in one.finishes)
    ]
    if own and own[0].one_entry:
        own = _each_entry_once(own)
    last = max(own or summaries, key=lambda one: one.progress)
    made.has_summary, made.name, made.time = True, last.name or None, last.time or None
    made.currency, made.buy_in = last.currency, last.buy_in
    made.entrants, made.prize_pool = last.entrants, last.prize_pool
    made.prizes = next((one.prizes for one in (last, *summaries) if one.prizes), None)
    made.knockout |= any(one.knockout for one in summaries)
    if not own:
        yield "The summary does not say which player you are: give your name as the hero."
        return
    counted = own if last.one_entry else [last]
    finishes = [finish for one in counted for finish in one.finishes]
    doubts = [doubt for one in counted for doubt in one.doubts]
    made.entries = len(finishes) + last.re_entries
    # A summary that was saved early may still be the only one to speak to the hero.
    spent = [one.rebuys for one in own]
    rebuys = sum(spent, ZERO) if last.one_entry else max(spent)
    if last.buy_in is not None:
        made.cost = made.entries * last.buy_in + rebuys
    if made.entries > 1:
        yield f"The cost is that of {made.entries:,} entries."
    if rebuys:
        yield "The cost includes rebuys or add-ons."
    yield from _finish(made, finishes, last)
    yield from _bounties(made, own, last, hands)
    yield from doubts
    if not doubts and made.won is not None and made.cost is not None:
        made.profit = made.won - made.cost


def _heros_part(hero: str | None, summary: Summary) -> Summary:
    """The summary as far as it is the hero's."""
    summary = replace(summary, finishes=[one for one in summary.finishes if one.player == hero])
    if summary.owner in (hero, None):
        return summary
    return replace(summary, rebuys=ZERO, bounties=None)


def _each_entry_once(own: list[Summary]) -> list[Summary]:
    """Copies of an entry share its place and field. One that is cut short lacks winnings."""

    def winnings(one: Summary) -> tuple[bool, Decimal]:
        finish = one.finishes[0]
        return bool(finish.award), (finish.prize or ZERO) + (one.bounties or ZERO)

    entries = {(one.finishes[0].place, one.entrants): one for one in sorted(own, key=winnings)}
    return list(entries.values())


def _finish(made: Tournament, finishes: list[Finish], last: Summary) -> Iterator[str]:
    places = [finish.place for finish in last.finishes if finish.place]
    if len(places) < len(last.finishes):
        yield "You were still playing when the summary was written."
        return
    made.place, made.prize = min(places), _sum_if_known([finish.prize for finish in finishes])
    for finish in finishes:
        if finish.award:
            yield f"The prize is {quote(finish.award)}, which has no value in {made.unit} here."


def _bounties(
    made: Tournament, own: list[Summary], last: Summary, hands: list[Hand]
) -> Iterator[str]:
    printed = [one.bounties for one in own if one.bounties is not None]
    if last.prize_has_bounties:
        made.won = made.prize
        if made.prize:
            yield "The prize includes any bounties."
        return
    if printed:
        made.bounties = _sum_if_known(printed) if last.one_entry else max(printed)
    elif not made.knockout and last.short_pool and not hands:
        yield "The pool is short of the buy-ins, so there may be bounties. The hands would tell."
    elif not made.knockout:
        made.bounties = ZERO
    elif _has_every_hand(hands, made.entries or 1):
        made.bounties = sum(
            (won for one in hands for name, won in one.bounties if name == one.hero_name), ZERO
        )
    else:
        yield "The summary leaves out bounties, and not all of your hands are here to give them."
    if made.prize and made.bounties is None:
        yield f"The prize alone is {amount_text(made.prize)}."
    made.won = _sum_if_known([made.prize, made.bounties])


def _has_every_hand(hands: list[Hand], entries: int) -> bool:
    """Whether the hero's stack can be followed from before any bounty to the end of each entry."""

    def stack(hand: Hand) -> Decimal:
        return ZERO if hand.hero is None else hand.stacks[hand.hero]

    def left(hand: Hand) -> Decimal:
        return ZERO if _place(hand) == 1 else stack(hand) + hand.hero_net

    if not hands or hands[0].hero_name not in hands[0].fresh or left(hands[-1]):
        return False
    return sum(not left(hand) for hand in hands) >= entries and all(
        left(hand) == stack(after) or (not left(hand) and after.hero_name in after.fresh)
        for hand, after in pairwise(hands)
    )


def _place(hand: Hand) -> int | None:
    """The hero's, if their tournament ends in this hand."""
    return dict(hand.places).get(hand.hero_name or "")


def _sum_if_known(amounts: Sequence[Decimal | None]) -> Decimal | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known, ZERO) if len(known) == len(amounts) else None
