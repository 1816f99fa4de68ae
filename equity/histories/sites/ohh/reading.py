"""An Open Hand History record to a hand."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from operator import attrgetter

from equity.errors import quote
from equity.histories.deal import STUD_GAMES, board_sizes, held_cards
from equity.histories.ledger import check_seats, most_rake, try_to_settle
from equity.histories.record import (
    ZERO,
    Action,
    BuyIn,
    Record,
    Spin,
    Uncalled,
    UnreadableError,
    Verb,
    pay,
)
from equity.histories.sites.boards import deal_again
from equity.histories.sites.ohh import schema as ohh
from equity.histories.sites.reader import HandReader
from equity.histories.sites.text import (
    DEEPEST,
    UNKNOWN_CARD,
    big_blind,
    cards,
    hold,
    omaha_by_cards,
    timestamp,
    to_money,
    unsupported,
)
from evaluator.cards import STANDARD_CARD
from evaluator.games import GAMES

_VERBS = {
    **dict.fromkeys(("post sb", "post bb", "post extra blind"), Verb.POST),
    **dict.fromkeys(("call", "bet", "raise"), Verb.ADD),
    "post ante": Verb.ANTE,
    "post dead": Verb.DEAD,
    "straddle": Verb.POST_TO,
    "fold": Verb.FOLD,
    "check": Verb.CHECK,
}
_TO_THE_POT = ("add to pot", "added to pot")
_NO_PLAY = ("dealt cards", "shows cards", "mucks cards", "added chips", "sits down", "stands up")
_NOTICE = re.compile("sit|stand|join|leave|time|connect|muck|show|deal|adjust")
_GAMES = {name.lower(): game for name, game in ohh.GAME_TYPES.items()}
_NO_MONEY = ("", "CHIPS", "PPC", ohh.PLAY_MONEY, ohh.NO_CURRENCY)  # PPC is XPM's older name
_STUD_CARDS = re.compile(rf"(?:{STANDARD_CARD}|\*)*")
_MOST_RUNS = 4


def read(record: ohh.Entry) -> Record:
    """Every amount is the chips added, but some writers give the street's total instead."""
    hand = _Reader(record).hand
    # Ten-Four gives totals. Our own file of its hands does not, and spells its name another way.
    has_totals = hand.played_on == "tenfour" and record.site_name != ohh.site_name(hand.played_on)
    if not has_totals and try_to_settle(hand):
        return hand
    totals = [
        one._replace(verb=Verb.ADD_TO) if one.verb is Verb.ADD else one for one in hand.actions
    ]
    return by_totals if try_to_settle(by_totals := replace(hand, actions=totals)) else hand


def _game(record: ohh.Entry) -> str:
    if not (ours := record.equity_engine):
        if game := _GAMES.get(re.sub(r"\W", "", record.game_type.lower())):
            return game
        raise unsupported(record.game_type)
    if ours.format != ohh.FORMAT:
        raise UnreadableError(
            f"the hand was written by a later version, in format {quote(ours.format)}"
        )
    if ours.game not in STUD_GAMES and not (ours.game in GAMES and GAMES[ours.game].has_board):
        raise unsupported(ours.game)
    return ours.game


def _currency(text: str | None) -> str:
    code = (text or "").strip().upper()
    return "chips" if code in _NO_MONEY else code


def _buy_in(info: ohh.TournamentInfo) -> BuyIn | None:
    if not info.currency or info.currency == ohh.NO_CURRENCY:
        return None
    amounts = info.buyin_amount, info.bounty_fee_amount or None, info.fee_amount
    parts = [to_money(amount) for amount in amounts if isinstance(amount, Decimal)]
    return BuyIn(_currency(info.currency), tuple(parts))


def _in_utc(text: str) -> str:
    try:
        time = datetime.fromisoformat(text)
        return str((time - (time.utcoffset() or timedelta())).replace(tzinfo=None, microsecond=0))
    except (ValueError, OverflowError):
        return timestamp(text)


def _known(shown: ohh.Cards) -> str:
    text = shown if isinstance(shown, str) else "".join(filter(None, shown or ()))
    return re.sub("[Xx]{1,2}", "", UNKNOWN_CARD.sub("", text))


class _Reader(HandReader):
    def __init__(self, record: ohh.Entry) -> None:
        hand = Record("ohh", "", _game(record), "chips", to_money(record.big_blind_amount or ZERO))
        super().__init__(hand)
        self.names = {str(player.id): player.name for player in record.players}
        self.posted: dict[str, Decimal] = {}  # live blinds
        self.blinds: dict[str, Action] = {}  # the first of each kind
        self.runs: Counter[int] = Counter()  # how often each street has been dealt
        self._describe(record)
        self._seat(record)
        for played in sorted(record.rounds, key=attrgetter("id")):
            self._deal(played)
            for deed in sorted(played.actions or (), key=attrgetter("action_number")):
                self._act(deed)
        if not hand.big_blind:
            small, big = map(self.blinds.get, ("post sb", "post bb"))
            hand.big_blind = big_blind(hand, small, big, None)
        self._pay(record.pots)
        if record.equity_engine:
            self._extend(record.equity_engine)
        else:
            omaha_by_cards(hand)

    def _describe(self, record: ohh.Entry) -> None:
        hand, info = self.hand, record.tournament_info
        hand.id = "" if record.game_number is None else str(record.game_number)
        hand.played_on = re.sub(r"\W", "", record.site_name or "").lower()
        hand.time = _in_utc(record.start_date_utc or "").replace(ohh.NO_TIME, "")
        hand.limit = ohh.BET_TYPES.get((record.bet_limit and record.bet_limit.bet_type) or "", "")
        hand.tournament = bool(record.tournament)
        if record.tournament is None and info:
            hand.tournament = bool(info.tournament_number)
        if not hand.tournament:
            hand.currency = _currency(record.currency)
            return
        hand.seats = int(size) if re.fullmatch("[0-9]{1,2}", size := str(record.table_size)) else 0
        heads = {player.name: player.player_bounty for player in record.players}
        if any(heads.values()):
            hand.knockout = True
            hand.heads = {name: to_money(head) for name, head in heads.items() if head is not None}
        if info:
            hand.tournament_id = str(info.tournament_number or "") or None
            hand.knockout |= "Bounty" in str(info.flags)
            hand.progressive = ohh.PROGRESSIVE in str(info.flags)
            hand.buy_in = _buy_in(info)

    def _seat(self, record: ohh.Entry) -> None:
        check_seats(len(record.players))
        hand = self.hand
        cap = to_money((record.bet_limit and record.bet_limit.bet_cap) or DEEPEST)
        for player in sorted(record.players, key=attrgetter("seat")):
            hand.stacks[player.name] = min(to_money(player.starting_stack), cap)
            self._show(player.name, player.cards)
        if not len(hand.stacks) == len(self.names) == len(record.players):
            raise UnreadableError("two players have one name or one id")
        hand.hero = self.names.get(str(record.hero_player_id))

    def _name(self, player_id: object) -> str:
        if (name := self.names.get(str(player_id))) is None:
            raise UnreadableError(f"no player has the id {quote(player_id)}")
        return name

    def _show(self, name: str, shown: ohh.Cards) -> None:
        if known := cards(_known(shown)):
            hold(self.hand, name, known)

    def _deal(self, played: ohh.Round) -> None:
        """A street that is dealt again belongs to another board."""
        hand, text = self.hand, _known(played.cards)
        streets = ohh.STUD_ROUNDS if hand.game in STUD_GAMES else ohh.FLOP_ROUNDS
        title = played.street.replace("-", "").title()
        if title not in streets:
            if title.replace(" ", "").lower() != "showdown":
                raise UnreadableError(f"unknown street {quote(played.street)}")
            return
        street = streets.index(title)
        size = board_sizes(hand.game)[street]
        self.runs[street] += bool(text)
        if 1 < self.runs[street] <= _MOST_RUNS:
            deal_again(hand, self.runs[street], size, text)
            return
        dealt = cards(text)
        hand.board = dealt if dealt[: len(hand.board)] == hand.board else hand.board + dealt
        if street < self.street or (dealt and len(hand.board) != size):
            raise UnreadableError(f"the streets are out of order at the {title} {quote(text)}")
        self.street = street

    def _act(self, deed: ohh.Deed) -> None:
        hand, words = self.hand, " ".join(re.findall("[a-z]+", deed.action.lower()))
        is_adjustment = words == "player adjustment"
        amount = to_money(deed.amount or ZERO, -DEEPEST if is_adjustment else ZERO)
        if is_adjustment:
            if amount:
                pay(hand.extras, self._name(deed.player_id), amount)
        elif words in _TO_THE_POT and str(deed.player_id) not in self.names:
            hand.house += amount
        elif verb := Verb.DEAD if words in _TO_THE_POT else _VERBS.get(words):
            name = self._name(deed.player_id)
            if verb in (Verb.POST, Verb.POST_TO):
                pay(self.posted, name, amount)
            if verb is Verb.POST_TO:
                amount = self.posted[name]
            self.act(name, verb, ZERO if verb in (Verb.FOLD, Verb.CHECK) else amount)
            self.blinds.setdefault(words, hand.actions[-1])
        elif words not in _NO_PLAY and (amount or not _NOTICE.search(words)):
            raise UnreadableError(f"the action {quote(deed.action)} is not in the standard")
        if deed.cards:
            self._show(self._name(deed.player_id), deed.cards)

    def _pay(self, pots: list[ohh.Pot]) -> None:
        hand = self.hand
        hand.rake, hand.uncalled = ZERO, Uncalled.USUALLY_APART
        for pot in pots:
            paid = ZERO
            for win in pot.player_wins or ():
                name, amount = self._name(win.player_id), to_money(win.win_amount or ZERO, -DEEPEST)
                pay(self.collected, name, amount)
                paid += amount
                if win.cashout_amount:
                    pay(hand.cashed_out, name, to_money(win.cashout_amount))
                if win.bonus_amount:
                    pay(hand.extras, name, to_money(win.bonus_amount, -DEEPEST))
            if pot.rake is not None:
                hand.rake += to_money(pot.rake) + to_money(pot.jackpot or ZERO)
            elif paid and not hand.tournament:
                gap = to_money(pot.amount) - paid
                hand.rake += gap if 0 < gap <= most_rake(hand, paid + gap) else ZERO

    def _extend(self, ours: ohh.Extension) -> None:
        hand = self.hand
        hand.double_board |= ours.double_board
        hand.bring_in, hand.slack = to_money(ours.bring_in or ZERO), to_money(ours.slack or ZERO)
        hand.limit = "" if ours.unknown_limit else hand.limit
        hand.one_of_many, hand.places = ours.one_of_many, ours.places or {}
        hand.bounties = {name: to_money(won) for name, won in (ours.bounties or {}).items()}
        hand.prizes = {name: to_money(won) for name, won in (ours.prizes or {}).items()}
        if ours.spin_pool:
            hand.spin = Spin(to_money(ours.spin_pool), ours.winner_takes_all)
        hand.fresh, hand.source = tuple(ours.fresh or ()), ours.source
        if hand.game in STUD_GAMES:
            held = ours.stud_cards or {}
            if not all(map(_STUD_CARDS.fullmatch, held.values())) or held.keys() - hand.stacks:
                raise UnreadableError(f"cannot read the stud cards {quote(held)}")
            hand.cards = {name: held_cards(text) for name, text in held.items()}
