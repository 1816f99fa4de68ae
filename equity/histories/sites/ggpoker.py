"""GGPoker and its skins, as PokerCraft exports them."""

import re
from functools import lru_cache

from equity.errors import quote
from equity.histories.record import ZERO, Record, UnreadableError, pay
from equity.histories.sites.starslike import AMOUNT, Reader, listed_game, pot_and_fees, time_in
from equity.histories.sites.text import captured, currency, limit_named, money, unreadable
from equity.histories.sites.tournament import is_named_knockout, read_tournament

HEADER = re.compile(r"(?:GG ?)?Poker Hand #[A-Z]{0,4}\d")

_GAMES = {
    "hold'em": "holdem",
    "nlh": "holdem",
    "shortdeck": "shortdeck",
    "short deck": "shortdeck",
    "omaha": "omaha",
    "plo": "omaha",
    "plo-4": "omaha",
    "omaha hi/lo": "omaha-hilo",
    **{name: f"omaha{n}" for n in "56" for name in (f"plo-{n}", f"plo{n}", f"omaha{n}")},
    **{f"{n} card omaha": f"omaha{n}" for n in "56"},
}
_ID = re.compile(r"#([A-Z]*\d+):")
# The blinds, or a short deck's ante alone. An ante may follow in brackets of its own.
_STAKES = re.compile(rf"\((?:({AMOUNT})/)?({AMOUNT})(?:/{AMOUNT})?(?: ?\([^()]*\))?\)(?= - |$)")
_LIMIT = re.compile(r"(?: (No Limit|Pot Limit|(?:Fixed )?Limit|\(NL postflop\)))?$")
_TOURNAMENT_GAME = re.compile(rf" ({'|'.join(_GAMES)})$", re.I)
_SIDE_DEAL = re.compile(
    r"(?:(Pays Cashout Risk|pay premium of all-in insurance)|Receives Cashout)"
    rf" \(({AMOUNT})\)"
)
_SIDE_RESULT = re.compile(rf", (?:(Cashout Risk)|EV Cashout) \(({AMOUNT})\)")
_TAX = re.compile(rf"\| Tax (?!\D?0$)({AMOUNT})")
_WON_NOTHING = re.compile(r" and won \(\D?0\)")


def hand_id(lines: list[str]) -> str | None:
    return captured(_ID, lines[0])


def read(lines: list[str]) -> Record:
    header = lines[0]
    number, found = _ID.search(header), list(_STAKES.finditer(header))
    if not number or not found or header.count("Poker Hand #") > 1:
        raise unreadable(header)
    stakes = found[-1]  # a tournament's name may hold anything
    title = header[number.end() : stakes.start()]
    game, tournament, limit = _game(title)
    blind = (limit in ("Limit", "Fixed Limit") and stakes[1]) or stakes[2]
    unit = "chips" if tournament else currency(blind) or "chips"
    time = time_in(header[stakes.end() :])
    hand = Record("ggpoker", number[1], game, unit, money(blind), tournament, time)
    hand.limit = "" if limit == "(NL postflop)" else limit_named(limit)
    _GG(hand).read(lines)
    if tournament:
        hand.knockout = is_named_knockout(title)
        read_tournament(hand, lines, title, "USD")
    return hand


@lru_cache(maxsize=256)
def _game(title: str) -> tuple[str, bool, str]:
    """The game, whether it is a tournament, and its limit as printed."""
    title = " ".join(title.split())
    tournament = title.startswith("Tournament #")
    title = title.rpartition(" - Level")[0] or title
    limit = _LIMIT.search(title)
    assert limit
    title = title[: limit.start()]
    if tournament and (found := _TOURNAMENT_GAME.search(title)):
        title = found[1]
    return listed_game(title, _GAMES), tournament, limit[1] or ""


class _GG(Reader):
    def own_line(self, player: str, text: str) -> bool:
        if found := _SIDE_DEAL.fullmatch(text):
            pay(self.hand.extras, player, -money(found[2]) if found[1] else money(found[2]))
            return True
        return text.startswith("get an all-in insurance")  # an offer: nothing is paid yet

    def finish(self, total: str) -> None:
        if "|" not in total and self.hand.time < "2021" and self.hand.currency != "chips":
            raise UnreadableError("GGPoker hid its rake at that time, so no net can be told")
        pot, fees = pot_and_fees(total)
        if (tax := _TAX.search(total)) and self.collected:  # it may come from outside the pot
            without = fees - money(tax[1])
            fees = without if sum(self.collected.values()) + without == pot else fees
        self.hand.rake = fees
        # Cash-outs are no part of the pot, so only the summary can vouch for them.
        for name, result in self.results.items():
            if deals := _SIDE_RESULT.findall(result):
                due = sum(-money(amount) if risk else money(amount) for risk, amount in deals)
                if _WON_NOTHING.match(result):  # a split pot is told with its cash-out
                    due -= self.collected.get(name, ZERO)
                if due != self.hand.extras.get(name, ZERO):
                    raise UnreadableError(f"{quote(name)}'s cash-out does not match the summary")
