"""The layout of a hand that PokerStars set, and that GGPoker, Winamax and Unibet follow."""

import re
from decimal import Decimal
from functools import lru_cache

from equity.errors import quote
from equity.histories.ledger import check_seats
from equity.histories.record import BOARD_SIZES, ZERO, Action, Record, UnreadableError, Verb, pay
from equity.histories.sites.boards import deal_again
from equity.histories.sites.notices import TABLE_TALK, is_notice
from equity.histories.sites.reader import HandReader, new_action
from equity.histories.sites.text import (
    STREET_NUMBERS,
    cards,
    hold,
    money,
    timestamp,
    unreadable,
    unsupported,
)
from evaluator.cards import CARDS

AMOUNT = r"[$€£₹¥₮]?\s?\d(?:[\d.,'’]|\s(?=\d)){0,24}(?:\s?[$€£₹¥₮])?"
ALL_IN = r"(?: and is all[- ]?in| \(all[- ]?in\)| ALLIN| and has reached the .{1,20} cap)?"
CASH_OUT = re.compile(rf"cashed out the hand for ({AMOUNT})(?: \| Cash Out Fee {AMOUNT})?")

_SUMMARY = "*** SUMMARY ***"
_HEADINGS = frozenset(
    f"*** {run}{title} ***"
    for run in ("", "FIRST ", "SECOND ", "THIRD ")
    for title in ("HOLE CARDS", "SHOW DOWN", "SHOWDOWN")
) | {"*** ANTE/BLINDS ***", "*** PRE-FLOP ***", "*** PREFLOP ***", "*** BOMB POT ***"}
_STREET = re.compile(
    r"\*\*\* (?:(FIRST|SECOND|THIRD) )?(FLOP|TURN|RIVER) \*\*\*:? *"
    r"(?:\[([^][]+(?:\] *\[[^][]+)??)\] *)?\[([^][]*)\]"
)
_RUNS = {None: 1, "FIRST": 1, "SECOND": 2, "THIRD": 3}
_POSTS = "posts (?:the |an? )?"
_MOVE = re.compile(
    rf"(?:(calls|bets|Bet & Muck)|(raises (?:-?{AMOUNT} )?to)|({_POSTS}ante)"
    rf"|({_POSTS}missed blind)|({_POSTS}(?:(?:big|button) blind|bomb pot))"
    rf"|((?:{_POSTS})?straddle))(?: of)? ({AMOUNT})"
    rf"(?: out of position)?{ALL_IN}(?: out of position)?"
)
_VERBS = (Verb.ADD, Verb.ADD_TO, Verb.ANTE, Verb.DEAD, Verb.POST, Verb.POST_TO)
_FREE_MOVES = {
    "folds": Verb.FOLD,
    "folds (disconnect)": Verb.FOLD,
    "Bet & Muck folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "checks (disconnect)": Verb.CHECK,
}
_SMALL_BLIND = re.compile(
    rf"{_POSTS}small blind(?: of)? ({AMOUNT}){ALL_IN}( out of position)?{ALL_IN}"
)
_COLLECTED = re.compile(
    rf"collected ({AMOUNT}) from (?:the )?(?:main |side )?pot\b[\w ()-]{{0,30}}"
)
_SHOWS = re.compile(r"(shows|mucks|folds) \[([^][]*)\](?:(?: ?\(|, ).*)?")
# In another language, any word before cards will do.
_SHOWED = re.compile(r" (?:shows|showed|mucked|\w+(?= \[\w[cdhs] )) ?\[([^][]*)\]")
_UNCALLED = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_HOUSE = re.compile(rf"(?:Cash Drop|Hold-up|Escape|Splash)(?: to)? Pot ?: total ({AMOUNT})", re.I)
_DEAL_OR_PLAY = re.compile(
    r"^Seat ?\d+ ?:|\*\* ?\w* ?(?:FLOP|TURN|RIVER|STREET)"
    r"|\b(?:folds|checks|calls|bets|raises|posts|collected)\b"
)
_ANOTHER_HAND = re.compile(
    r"\*\*\* [A-Z]|Table:? '|Dealt to |Total pot |Tournament started |.* (?:posts|raises) "
)
_TOTAL = re.compile(rf"Total pot ({AMOUNT})((?: \| [A-Za-z ]+ {AMOUNT})*)")
_FEE = re.compile(rf"[A-Za-z] ({AMOUNT})")
_TIME = re.compile(r"(\d{4})/(0\d|1[0-2])/([0-3]\d) ([0-2]?\d:[0-5]\d:[0-5]\d)(?! ?[AP]M)")


def listed_game(title: str, games: dict[str, str]) -> str:
    if game := games.get(title.lower().replace("’", "'")):
        return game
    raise unsupported(title)


def time_in(text: str) -> str:
    """The last time in the text: PokerStars puts its own clock after the player's."""
    text = text.rpartition("[")[2]
    if found := _TIME.search(text):  # the usual spelling, read quickly
        return f"{found[1]}-{found[2]}-{found[3]} {found[4].zfill(8)}"
    return timestamp(text)


@lru_cache(maxsize=1 << 12)
def pot_and_fees(total: str) -> tuple[Decimal, Decimal]:
    """From a line such as `Total pot $3 | Rake $0.15 | Jackpot $0.02`."""
    if not (found := _TOTAL.fullmatch(total)):
        raise unreadable(total)
    return money(found[1]), sum(map(money, _FEE.findall(found[2])), ZERO)


def _cards(text: str) -> list[int]:
    """As `cards`, but quicker for boards and Omaha hands, which are too many for its cache."""
    try:
        return [CARDS[name] for name in text.split()]
    except KeyError:
        return cards(text)


@lru_cache(maxsize=1 << 14)
def _move(text: str) -> tuple[Verb, Decimal] | None:
    """The action in what follows a name, if its meaning is the same in every hand."""
    if verb := _FREE_MOVES.get(text):
        return verb, ZERO
    found = _MOVE.fullmatch(text)
    if not found:
        return None
    *words, amount = found.groups()
    return next(verb for verb, word in zip(_VERBS, words, strict=True) if word), money(amount)


@lru_cache(maxsize=1 << 10)
def _small_blind(text: str) -> tuple[Decimal, bool] | None:
    """The size of a small blind and whether it is out of position, if the text posts one."""
    found = _SMALL_BLIND.fullmatch(text)
    return (money(found[1]), bool(found[2])) if found else None


class Reader(HandReader):
    """Fills in a hand from the lines below its header. A site overrides what is its own."""

    SEAT = re.compile(rf"Seat (\d+): (.+) \(({AMOUNT}) in chips(?:, [^()]*)?\)(?: [^\W\dA-Z].*)?")
    AFTER_NAME = ": "

    def __init__(self, hand: Record) -> None:
        super().__init__(hand)
        self.blank_street = False
        self.ends_at_total = False
        self.dealt: set[str] = set()  # who is dealt cards face up
        self.seats: dict[str, str] = {}  # names, by the label of their lines
        self.results: dict[str, str] = {}  # what the summary says of those who showed

    def read(self, lines: list[str]) -> None:
        try:
            end = lines.index(_SUMMARY)
        except ValueError:
            raise UnreadableError(f"the hand is cut off at {quote(lines[-1])}") from None
        summary = lines[end + 1 :]
        if not summary or not summary[0].startswith("Total pot "):
            cancelled = any(line.startswith("Hand cancel") for line in lines)
            raise UnreadableError(
                "the hand was cancelled" if cancelled else "the hand is cut off: it has no total"
            )
        start = self._seat(lines)
        self._play(lines[start:end])
        self._summary(summary[1:])
        self.ends_at_total = len(summary) == 1
        self.finish(summary[0])
        # Where several hands are dealt face up, as at a replayed final table, only a name can tell.
        heroes = self.dealt if len(self.dealt) < 2 else self.dealt & {"Hero"}
        self.hand.hero = next(iter(heroes), None)

    def own_line(self, player: str, text: str) -> bool:
        """Read what a player does, if it is in the site's own words."""
        return False

    def show(self, name: str, text: str) -> None:
        hold(self.hand, name, _cards(text))

    def small_blind(self, player: str, amount: Decimal, missed: bool) -> None:
        if missed and amount > self.hand.big_blind:
            self.both_blinds(player, amount)
        else:
            self.act(player, Verb.DEAD if missed else Verb.POST, amount)

    def both_blinds(self, player: str, amount: Decimal) -> None:
        live = min(amount, self.hand.big_blind)
        self.hand.actions += [
            Action(self.street, player, Verb.DEAD, amount - live),
            Action(self.street, player, Verb.POST, live),
        ]

    def finish(self, total: str) -> None:
        """Read the line that gives the pot and the rake, and check what the ledger cannot."""
        raise NotImplementedError

    def check_cash_outs_printed(self) -> None:
        for name, result in self.results.items():
            if "cashed out" in result and name not in self.hand.cashed_out:
                raise UnreadableError(f"{quote(name)} cashed out, but the amount is missing")

    def _seat(self, lines: list[str]) -> int:
        """Returns the number of the first line after the seats."""
        stacks, seats, match = self.hand.stacks, self.seats, self.SEAT.fullmatch
        at = 1 + lines[1].startswith(("Table", "Tournament"))
        while found := match(lines[at]):
            number, name, stack = found.groups()
            if name in stacks:
                raise UnreadableError(f"{quote(name)} has two seats")
            seats[number], stacks[name] = name, money(stack)
            at += 1
        check_seats(len(stacks))
        return at

    def _play(self, lines: list[str]) -> None:
        hand, after_name = self.hand, self.AFTER_NAME
        stacks, act = hand.stacks, hand.actions.append
        for line in lines:
            name, _, text = line.partition(after_name)
            if name in stacks:
                if move := _move(text):
                    act(new_action((self.street, name, *move)))
                    if hand.boards > 1:
                        hand.double_board = True
                    continue
                if self._deed(name, text):
                    continue
            if line not in _HEADINGS and not self._dealer(line):
                self._other(line)

    def _dealer(self, line: str) -> bool:
        hand = self.hand
        if line[0] == "*" and (found := _STREET.fullmatch(line)):
            self._deal(found)
        elif line.startswith("Dealt to "):
            name, _, held = line[9:].rpartition(" [")
            if line[9:] in hand.stacks:  # face down
                return True
            if name not in hand.stacks or held[-1:] != "]":
                return False
            if held[:-1].strip():
                self.show(name, held[:-1])
                self.dealt.add(name)
        elif (found := _UNCALLED.fullmatch(line)) and found[2] in hand.stacks:
            pay(hand.returned, found[2], money(found[1]))
        else:
            return False
        return True

    def _deal(self, found: re.Match[str]) -> None:
        run, title, old, new = found.groups()
        hand, street = self.hand, STREET_NUMBERS[title]
        if _RUNS[run] > 1:
            self.lay_again(_RUNS[run], street, f"{old or ''} {new}")
            return
        if self.blank_street or not new:  # a slip of PokerStars': the summary has the card
            self.blank_street, self.street = True, street
            return
        board = _cards(f"{old} {new}".replace("]", " ").replace("[", " ") if old else new)
        known = len(hand.board)
        if (
            len(board) != BOARD_SIZES[street]
            or street < self.street  # a street may be left out when all are all-in
            or (board[:known] != hand.board and set(board[:known]) != set(hand.board))
        ):
            raise UnreadableError(f"the board does not follow from the last: {quote(found[0])}")
        hand.board += board[known:]
        self.street = street

    def _deed(self, player: str, text: str) -> bool:
        """Read what a player does, other than a plain move."""
        hand = self.hand
        if text in ("doesn't show hand", "mucks hand"):
            return True
        if blind := _small_blind(text):
            self.small_blind(player, *blind)
        elif found := _COLLECTED.fullmatch(text):
            pay(self.collected, player, money(found[1]))
        elif found := _SHOWS.fullmatch(text):
            self.show(player, found[2])
            if found[1] == "folds":
                hand.actions.append(Action(self.street, player, Verb.FOLD))
        else:
            return self.own_line(player, text)
        return True

    def _other(self, line: str) -> None:
        """A name may hold anything, so each that the line starts with is tried."""
        rest = line
        for name in filter(line.startswith, self.hand.stacks):
            gap, _, text = line[len(name) :].partition(" ")
            if gap not in ("", ":"):
                continue
            text = text.rstrip(".!")
            if move := _move(text):
                self.act(name, *move)
                return
            if self._deed(name, text):
                return
            rest = min(rest, text, key=len)
        if found := _HOUSE.fullmatch(line):
            self.hand.house += money(found[1])
        elif line.lstrip("* ").lower().startswith("hand cancel"):
            raise UnreadableError("the hand was cancelled")
        elif TABLE_TALK.search(f" {rest}"):
            return
        elif _DEAL_OR_PLAY.search(rest) or not is_notice(rest, self.hand.tournament):
            raise unreadable(line)

    def _summary(self, lines: list[str]) -> None:
        hand = self.hand
        for line in lines:
            if line.startswith("Seat "):
                if "[" in line:
                    number, _, text = line[5:].partition(": ")
                    name = self.seats.get(number)
                    if name and text.startswith(name) and (seen := _SHOWED.search(text, len(name))):
                        self.show(name, seen[1])
                        self.results[name] = text[seen.end() :]
            elif line.startswith(("Board", "FIRST Board")):
                printed = line.partition("[")[2]
                board = _cards(printed[:-1]) if printed[-1:] == "]" else hand.board
                if self.blank_street and board[: len(hand.board)] == hand.board:
                    hand.board = board
                elif board != hand.board and set(board) != set(hand.board):
                    raise UnreadableError(f"the streets do not match the summary's {quote(line)}")
            elif line.startswith(("SECOND Board", "THIRD Board")):
                run, _, printed = line.partition(" Board")
                deal_again(hand, _RUNS[run], len(hand.board), printed * line.endswith("]"))
            elif _ANOTHER_HAND.match(line):
                raise UnreadableError(f"another hand runs into this one, at {quote(line)}")
