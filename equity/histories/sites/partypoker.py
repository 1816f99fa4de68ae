"""partypoker and its skins, in the old format and in the one with a summary of balances."""

import re
from decimal import Decimal

from equity.errors import quote
from equity.histories.record import ZERO, Action, Record, Uncalled, UnreadableError, Verb, pay
from equity.histories.sites.partylike import Table, amount, hand_id
from equity.histories.sites.text import big_blind, captured, money, timestamp
from equity.histories.sites.tournament import has_bounty_part, read_tournament

__all__ = ["HEADER", "hand_id", "read"]

HEADER = re.compile(r"\x00*\*{5} ?Hand History [Ff]or Game")

_SUM = r"[$€£]? ?[0-9](?:[0-9.,\u202f ]{0,20}[0-9])?(?: ?[$€£])?"
_TOURNAMENT = re.compile(r"Trny:|Tourney|Tournament|Buy-in")
_TABLE = re.compile(r"^Table .*\((\d+)\) Table", re.M)  # which is named for its tournament
_LEVEL = re.compile(rf"\b(Blinds|Stakes)(?:-Antes)? ?\(({_SUM}) ?/({_SUM})")
_STAKES = re.compile(rf"{_SUM}/({_SUM}) ")
_RAISE = re.compile(rf"(.+) raises ({_SUM}) to {_SUM}")
_WIN = re.compile(  # only what follows an amount shows that it is whole
    rf"(.+) wins (?:(?:Lo|Hi) \()?({_SUM})(?:(?: [A-Z]{{3}}| chips)\)?\.?"
    r"|(?: [A-Z]{3}| chips)?\)? +from +(?:the )?(main|side) pot.*)"
)
_BALANCE = re.compile(
    rf"(.+?)( Cashed out ?)? balance {_SUM}, (?:didn't bet|sits out|lost (?P<lost>{_SUM})"
    rf"|bet (?P<bet>{_SUM}), collected (?P<won>{_SUM}), (?:net|lost) [+-]?{_SUM})"
    r" ?(?:\(folded\) ?)?(?:\[(?P<cards>[^][]*)\].*)?"
)
_RAKE = re.compile(rf"Main Pot: .*?(?:Rake: ({_SUM}))?")
_CASH_OUT = re.compile(
    rf"(.+) (?:Cashout Amount is ({_SUM})|opted for cash-out|(?:Cash-out Premium %|probabili?ty)"
    r" is [0-9.,]+)"
)
_RECAP = ("Creating Main Pot", "Creating Side Pot", "Side Pot", "Board:", "FIRST Board", "SECOND B")
_EXACT_CHIPS = 1 << 24  # larger amounts pass through single-precision floats


def read(lines: list[str]) -> Record:
    lines = [text for line in lines if (text := line.replace("\0", "").replace("\xa0", " "))]
    game, dash, time = lines[:2][-1].replace("\u2013", "-").rpartition(" - ")
    if not dash:
        raise UnreadableError(f"cannot read the game in {quote(lines[:2][-1])}")
    table = _Table("partypoker", lines, game)
    hand = table.hand
    hand.time, hand.uncalled = timestamp(time), Uncalled.INSIDE
    at = table.sit(lines, bool(_TOURNAMENT.search(game)))
    level = _LEVEL.search(game)
    while at < len(lines) and lines[at].startswith(("Trny:", "Blinds", "Stakes")):
        if lines[at].partition(" ")[0] in hand.stacks:
            break
        hand.tournament, hand.currency = True, "chips"
        level = _LEVEL.match(lines[at]) or level
        at += 1
    table.play(lines[at:])
    stakes = _STAKES.match(game)
    stated = money(stakes[1]) if stakes and ("NL" in game or "PL" in game) else None
    if level:
        small, stated = money(level[2]), money(level[3])
        if level[1] == "Stakes":  # a fixed-limit game is named for its bets
            small, stated = small // 2, small
        if "posts big blind" not in table.blinds and "posts small blind" not in table.blinds:
            table.post_unprinted_blinds("\n".join(lines), small, stated)
    table.finish(stated)
    if hand.tournament:
        head = "\n".join(line for line in lines[1:at] if not line.startswith("Seat"))
        hand.tournament_id, hand.knockout = captured(_TABLE, head), has_bounty_part(game)
        read_tournament(hand, lines, head, "USD")
    return hand


class _Table(Table):
    pots: tuple[str | None, ...] = ()  # the kinds that are paid

    def post(self, name: str, what: str, chips: str) -> bool:
        if what != "posts big blind + dead" or "posts big blind" not in self.blinds:
            return super().post(name, what, chips)
        both = amount(chips)
        live = min(both, self.blinds["posts big blind"].amount)
        return super().post(name, "posts dead blind", f"{both - live}+{live}")

    def result(self, line: str) -> bool:
        hand = self.hand
        if " balance " in line and (found := _BALANCE.fullmatch(line)) and found[1] in hand.stacks:
            self._balance(found)
        elif " raises " in line and (found := _RAISE.fullmatch(line)) and found[1] in hand.stacks:
            hand.actions.append(Action(self.street, found[1], Verb.ADD, money(found[2])))
        elif " wins " in line and (found := _WIN.fullmatch(line)) and found[1] in hand.stacks:
            if found[3] and hand.boards == 1 and line in self.payout_lines:
                raise UnreadableError(f"one pot is paid twice, at {quote(line)}")
            self.pots += (found[3],)
            self.collect(line, found[1], found[2])
        elif found := _RAKE.fullmatch(line):
            hand.rake, hand.payouts = money(found[1]) if found[1] else None, None
        elif (found := _CASH_OUT.fullmatch(line)) and found[1] in hand.stacks:
            if found[2]:
                hand.cashed_out[found[1]] = money(found[2])
        elif hand.boards > 1 and hand.payouts is None and " collected " in line:
            return " balance " not in line  # one board's share, which the balances repeat
        else:
            return line.startswith(_RECAP)
        return True

    def _balance(self, found: re.Match[str]) -> None:
        hand, name = self.hand, found[1]
        if bool(found[2]) != (name in hand.cashed_out):
            raise UnreadableError(f"{quote(name)}'s cash-out is printed only in part")
        if found["won"]:
            won = money(found["won"])
            hand.nets[name] = won - money(found["bet"])
            pay(self.collected, name, won - hand.cashed_out.get(name, ZERO))
        else:
            hand.nets[name] = -money(found["lost"] or "0")
        if found["cards"] and found["cards"].strip():
            self.show(name, found["cards"])

    def post_unprinted_blinds(self, text: str, small: Decimal, big: Decimal) -> None:
        """Early tournaments leave the blinds to be told from the button."""
        hand = self.hand
        # A player who has just been moved here may have a seat, and not be dealt in.
        dealt_in = {action.player for action in hand.actions}.union(hand.cards, self.collected)
        if not (names := self.from_button(dealt_in)):
            raise UnreadableError("neither the blinds nor the button are printed")
        sizes = [big] if "There is no Small Blind" in text else [small, big]
        antes = {name: size for _, name, verb, size in hand.actions if verb is Verb.ANTE}
        left = {name: hand.stacks[name] - antes.get(name, ZERO) for name in names}
        posts = {name: min(size, left[name]) for name, size in zip(names, sizes, strict=False)}
        in_turn = names[len(sizes) :] + names[: len(sizes)]
        due = next((name for name in in_turn if left[name] > posts.get(name, ZERO)), None)
        first = next((action.player for action in hand.actions if action.verb > Verb.ANTE), None)
        if first not in (None, due) or self.unseated:
            raise UnreadableError("the blinds are not printed, and the button does not tell them")
        hand.actions[len(antes) : len(antes)] = [
            Action(0, name, Verb.POST, size) for name, size in posts.items()
        ]

    def finish(self, stated: Decimal | None) -> None:
        hand, blinds = self.hand, self.blinds
        if "side" in self.pots and "main" not in self.pots:
            raise UnreadableError("the hand is cut off: nobody collects the main pot")
        if hand.cashed_out and len(hand.nets) < len(hand.stacks):
            raise UnreadableError("the hand is cut off: its summary leaves out a player")
        big = blinds.get("posts big blind") or blinds.get("posts button blind")
        hand.big_blind = big_blind(hand, blinds.get("posts small blind"), big, stated)
        if hand.nets and hand.tournament and (chips := sum(hand.stacks.values())) > _EXACT_CHIPS:
            hand.slack = Decimal(4 * chips // _EXACT_CHIPS)
