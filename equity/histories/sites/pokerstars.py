"""PokerStars, with its Zoom tables and Home Games, its skins, and what converters write like it."""

import re
from decimal import Decimal
from functools import lru_cache

from equity.errors import quote
from equity.histories.deal import STUD_GAMES
from equity.histories.record import ZERO, Record, Uncalled, UnreadableError, Verb
from equity.histories.sites.bounties import read_bounties
from equity.histories.sites.languages import LANGUAGES, in_english
from equity.histories.sites.starslike import ALL_IN, AMOUNT, CASH_OUT, Reader, listed_game, time_in
from equity.histories.sites.stud import StudReader
from equity.histories.sites.text import Names, captured, cards, currency, matched, money, unreadable
from equity.histories.sites.tournament import has_bounty_part, read_prize, read_tournament

# What a header may have for PokerStars' name, and the site that it stands for.
_BRANDS = {
    "Betfair": "pokerstars",
    "Full Tilt": "pokerstars",
    "PokerBros": "pokerbros",
    "PokerMaster": "pokermaster",
    "PPPoker": "pppoker",
}
_KIND = " ?(?:Zoom |Home Game )?(?:Hand|Game|Home Game) #"
_IN_ENGLISH = rf"(?i:PokerStars{_KIND})|(?:{'|'.join(_BRANDS)}){_KIND}"
HEADER = re.compile("|".join([_IN_ENGLISH, *(one.header.pattern for one in LANGUAGES)]))

_GAMES = {
    "hold'em": "holdem",
    "showtime hold'em": "holdem",
    "split hold'em": "holdem",
    "6+ hold'em": "shortdeck",
    "omaha": "omaha",
    "showtime omaha": "omaha",
    "split omaha": "omaha",
    "omaha hi/lo": "omaha-hilo",
    "5 card omaha": "omaha5",
    "5 card omaha hi/lo": "omaha5-hilo",
    "6 card omaha": "omaha6",
    "courchevel": "courchevel",
    "courchevel hi/lo": "courchevel-hilo",
    "7 card stud": "stud",
    "7 card stud hi/lo": "stud-hilo",
    "razz": "razz",
}
_ID = re.compile(r"#(\d+):")
_RUNS_ON = re.compile("|".join(["PokerStars", *_BRANDS]))  # into the next hand's header
_STAKES = re.compile(
    rf"(?:\(|, )(?:ante {AMOUNT}, )?(?:({AMOUNT})/({AMOUNT})|Button Blind\s?({AMOUNT}))([^()]*)\)"
)
_BEFORE_GAME = re.compile(
    r"\s*(?:\{.*\}\s*)?((?:Zoom )?(?i:Tournament) #\d+, "
    r"(?:Freeroll|(?!6\+ |[567] (?i:Card))[^ ]*[\d+](?:[^ ]| €)*(?: (?:[A-Z]{3}|SC)\b)?)?)?[\s-]*"
)
_GAME = re.compile(r"(?:[^(]*\()?([^(]+?) (No |Pot |Fixed )?Limit", re.I)
_RUPEES = re.compile(r"(?<=[ (/])Rs\.\s?(?=\d)")
_CAP = re.compile(rf"({AMOUNT}) Cap")
_CODE = re.compile(r"\b[A-Z]{3}$")
_BOTH_BLINDS = re.compile(rf"posts small & big blinds ({AMOUNT}){ALL_IN}")
_TOTAL = re.compile(rf"Total pot ({AMOUNT}) [^|]*\| Rake ({AMOUNT})(?: \|.*)?")
_FIRST_CARD = re.compile(r"\*\*\* PRE-FLOP \*\*\* \[(\w\w)\]")
_WON = re.compile(rf"won \(({AMOUNT})\)")
_PRIZE = re.compile(
    rf"finished the tournament in \w+ place(?: and received ({AMOUNT}))?\.?"
    rf"|wins the tournament and receives ({AMOUNT}) - congratulations!?"
)


def hand_id(lines: list[str]) -> str | None:
    return captured(_ID, in_english(lines[:1])[0])


def site_of(header: str) -> str:
    return next((site for name, site in _BRANDS.items() if header.startswith(name)), "pokerstars")


def read(lines: list[str]) -> Record:
    site = "pokerstars"
    if not lines[0].startswith("PokerStars"):
        lines, site = in_english(lines), site_of(lines[0])
    if "(Rs." in lines[0]:
        lines = [_RUPEES.sub("₹", line) for line in lines]
    header = lines[0]
    number = _ID.search(header)
    stakes = number and _STAKES.search(header, max(number.end(), header.find("}")))
    if not number or not stakes or _RUNS_ON.search(header, stakes.end()):
        raise unreadable(header)
    title = header[number.end() : stakes.start()]
    game, tournament, limit = _game(title)
    small, big, button, rest = stakes.groups()
    # A fixed-limit game is named for its bets, of which the smaller is the big blind.
    blind = button or (small if limit == "fixed" else big)
    code = _CODE.search(rest)
    unit = "chips" if tournament else code[0] if code else currency(blind) or "chips"
    time = time_in(header[stakes.end() :])
    hand = Record(site, number[1], game, unit, money(blind), tournament, time)
    hand.limit = limit
    if site != "pokerstars":  # a converter may not take an uncalled bet out of the pot
        hand.uncalled = Uncalled.USUALLY_APART
    _READERS.get(game, _Stars)(hand).read(lines)
    hand.double_board |= hand.boards > 1 and " Split " in title  # even if nobody could bet on them
    if tournament:
        hand.knockout = has_bounty_part(title)
        read_tournament(hand, lines, title, "USD" if "Freeroll" in title else "chips")
        if hand.places:
            _read_prizes(hand, lines)
        if hand.knockout:
            read_bounties(hand, title, lines)
    if cap := _CAP.search(rest):
        hand.stacks = {name: min(stack, money(cap[1])) for name, stack in hand.stacks.items()}
    return hand


def _read_prizes(hand: Record, lines: list[str]) -> None:
    for name, rest in map(Names(hand.places).split, lines):
        if name and (found := _PRIZE.fullmatch(rest)):
            read_prize(hand, name, (found[1] or found[2] or "0").rstrip("."))


@lru_cache(maxsize=256)
def _game(title: str) -> tuple[str, bool, str]:
    """The game, whether it is a tournament, and its limit: "no", "pot" or "fixed"."""
    before = _BEFORE_GAME.match(title)
    assert before
    found = _GAME.match(title, before.end())
    game = listed_game(found[1] if found else title[before.end() :].strip(), _GAMES)
    return game, bool(before[1]), (found[2] or "fixed").strip().lower() if found else ""


class _Stars(Reader):
    def small_blind(self, player: str, amount: Decimal, missed: bool) -> None:
        """The one that is due comes first. Any other was missed in an earlier hand."""
        missed = any(action.verb is Verb.POST for action in self.hand.actions)
        super().small_blind(player, amount, missed)

    def own_line(self, player: str, text: str) -> bool:
        hand = self.hand
        if found := _BOTH_BLINDS.fullmatch(text):
            self.both_blinds(player, money(found[1]))
        elif player not in hand.cashed_out and (found := CASH_OUT.fullmatch(text)):
            hand.cashed_out[player] = money(found[1])
        return found is not None

    def finish(self, total: str) -> None:
        found = matched(_TOTAL, total)
        self.hand.rake = money(found[2])
        self.check_cash_outs_printed()
        if self.hand.cashed_out:
            self._check_cash_out(money(found[1]))

    def _check_cash_out(self, total: Decimal) -> None:
        """The house keeps part of this pot, so only the summary can vouch for the amounts."""
        hand = self.hand
        hand.pot = total
        if self.ends_at_total:  # and perhaps inside the rake, which no sum here would show
            raise UnreadableError("the hand is cut off: it has a cash-out, and ends at its total")
        for name, result in self.results.items():
            won = sum(map(money, _WON.findall(result)), ZERO)
            collected = self.collected.get(name, ZERO)
            if name not in hand.cashed_out and won != collected:
                raise UnreadableError(f"{quote(name)} collects {collected}, but won {won}")


class _Courchevel(_Stars):
    def _dealer(self, line: str) -> bool:
        if self.hand.board or not (found := _FIRST_CARD.fullmatch(line)):
            if not self.hand.board and "FLOP ***" in line:
                raise UnreadableError(f"no card is turned up before {quote(line)}")
            return super()._dealer(line)
        self.hand.board = cards(found[1])
        return True


class _Stud(StudReader, _Stars):
    pass


_READERS: dict[str, type[_Stars]] = {
    **dict.fromkeys(STUD_GAMES, _Stud),
    **dict.fromkeys(("courchevel", "courchevel-hilo"), _Courchevel),
}
