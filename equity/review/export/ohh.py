"""A settled hand as an Open Hand History record."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TypeAlias

from equity.betting.moves import FORCED
from equity.betting.turns import starting_at
from equity.histories.deal import FIRST_CARDS, board_sizes, cards_text, seen_cards
from equity.histories.hand import Hand, Payment
from equity.histories.record import NAMES_ARE_POSITIONS, ZERO
from equity.histories.showdown import equities
from equity.histories.sites.ohh import schema as ohh
from equity.histories.sites.text import ODD_BLINDS
from equity.review.tournaments.record import Tournament
from evaluator.cards import NAMES
from evaluator.games import GAMES

Json: TypeAlias = dict[str, Any]

_BET_TYPES = {limit: name for name, limit in ohh.BET_TYPES.items()}


def has_own_name(game: str) -> bool:
    """Whether the standard's name for it, with the size of the hands, tells the game."""
    return game in ("holdem", "stud", "stud-hilo") or game.startswith("omaha")


def hand_text(hand: Hand, tournament: Tournament | None, source: int) -> str:
    """The hand's JSON, on one line. `source` tells tournaments with no id apart."""
    return json.dumps(
        {"ohh": _Writer(hand, tournament).record(source)}, default=_number, separators=(",", ":")
    )


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def _date(time: str) -> str:
    return (time or ohh.NO_TIME).replace(" ", "T")


def _names(cards: bytes) -> list[str]:
    return [NAMES[card] for card in seen_cards(cards)]


def _round(title: str, cards: bytes, actions: list[Json]) -> Json:
    return {"street": title, "cards": _names(cards), "actions": actions}


class _Writer:
    """A hand keeps no seat numbers, so the players sit side by side."""

    def __init__(self, hand: Hand, tournament: Tournament | None) -> None:
        self.hand, self.table, self.deal = hand, hand.table, hand.deal
        self.tournament = tournament or Tournament(hand.table.site, hand.table.tournament_id or "")
        self.game = GAMES[hand.deal.game]
        ring = [seat for seat in starting_at(0, list(hand.seating)) if seat < hand.dealt_in]
        seated = hand.seating if ring == sorted(ring) else sorted(hand.seating)
        self.ids = {seat: at for at, seat in enumerate(seated)}

    def record(self, source: int) -> Json:
        hand, table, deal = self.hand, self.table, self.deal
        deeds = list(self._deeds())
        flags = {
            "Run_It_Twice": deal.runs > 1 and not deal.double_board,
            "Anonymous": table.room in NAMES_ARE_POSITIONS,
            "Observed": hand.hero is None,
        }
        record = {
            "spec_version": "1.4.6",
            "internal_version": f"{ohh.FORMAT}.0.0",
            **dict.fromkeys(("site_name", "network_name"), ohh.site_name(table.room)),
            "game_number": hand.id,
            "start_date_utc": _date(hand.time),
            "table_name": table.tournament_id or "",
            "table_size": max(table.seats, len(self.ids)),
            "game_type": self._game_type(),
            "bet_limit": {"bet_type": self._bet_type(), "bet_cap": 0},
            "currency": self._currency(),
            "dealer_seat": self.ids[max(hand.dealt_in - hand.blinds - 1, 0)] + 1,
            "small_blind_amount": self._small_blind(deeds),
            "big_blind_amount": table.big_blind,
            "ante_amount": max(
                (one.added for one in hand.moves if one.deed == "ante"), default=ZERO
            ),
            "hero_player_id": None if hand.hero is None else self.ids[hand.hero],
            "flags": [flag for flag, is_so in flags.items() if is_so],
            "players": list(map(self._player, self.ids)),
            "rounds": self._rounds(deeds),
            "pots": [self._pot()],
        }
        if table.tournament:
            record["tournament"] = True
            record["tournament_info"] = self._tournament_info()
        if (more := self._extension(source)) or deal.game not in ohh.GAME_TYPES.values():
            record["equity_engine"] = {"format": ohh.FORMAT, "game": deal.game, **more}
        return record

    def _currency(self) -> str:
        """That of the stakes, which in a tournament are the buy-in and not the chips."""
        unit: str | None = self.table.currency
        if self.table.tournament:
            unit = self.tournament.currency or (self.table.buy_in and self.table.buy_in.currency)
        return ohh.PLAY_MONEY if unit == "chips" else unit or ohh.NO_CURRENCY

    def _tournament_info(self) -> Json:
        """The standard requires a starting stack and a speed, which no hand tells."""
        hand, table, known = self.hand, self.table, self.tournament
        is_one_table = known.entrants and known.entrants <= max(table.seats, len(self.ids))
        return {
            "tournament_number": known.id,
            "name": known.name or "",
            "start_date_utc": _date(known.time or hand.time),
            "currency": self._currency(),
            **self._buy_in(),
            "initial_stack": 0,
            "type": "STT" if is_one_table else "MTT",
            "flags": ["Bounty"] * table.knockout + [ohh.PROGRESSIVE] * table.progressive,
            "speed": {"type": "Normal", "round_time": 0},
        }

    def _buy_in(self) -> Json:
        """Sites print the fee and the bounty in either order, but the fee is the smaller."""
        parts = self.table.buy_in.parts if self.table.buy_in else ()
        if len(parts) < 2:
            whole = parts[0] if parts else None
            return {"buyin_amount": whole, "bounty_fee_amount": None, "fee_amount": None}
        fee = min(parts[1:])
        bounty = sum(parts[1:]) - fee if self.table.knockout else ZERO
        prizes = sum(parts) - fee - bounty
        return {"buyin_amount": prizes, "bounty_fee_amount": bounty, "fee_amount": fee}

    def _game_type(self) -> str:
        if self.game.two_card:
            return "Holdem"
        return ("Stud" if self.game.is_stud else "Omaha") + "HiLo" * self.game.has_low

    def _small_blind(self, deeds: list[tuple[int, Json]]) -> Decimal:
        """The small blind if it was posted in full, or else the usual one for the big blind."""
        for _, deed in deeds:
            if deed["action"] == "Post SB" and deed["amount"] and not deed["is_allin"]:
                return Decimal(deed["amount"])
        big = ZERO if self.game.is_stud else self.table.big_blind
        return next((small for small, one in ODD_BLINDS.items() if one == big), big / 2)

    def _bet_type(self) -> str:
        usual = "FL" if self.game.is_stud else "NL" if self.game.two_card else "PL"
        return _BET_TYPES.get(self.table.limit, usual)

    def _player(self, seat: int) -> Json:
        number, name, stack = self.ids[seat], self.hand.players[seat], self.hand.stacks[seat]
        player = {"id": number, "seat": number + 1, "name": name, "starting_stack": stack}
        if self.hand.heads:
            player["player_bounty"] = self.hand.heads[seat]
        return player if seat < self.hand.dealt_in else player | {"is_sitting_out": True}

    def _deed(self, seat: int, action: str, **more: object) -> Json:
        return {"player_id": self.ids[seat], "action": action, **more}

    def _deeds(self) -> Iterator[tuple[int, Json]]:
        """The actions that move chips or end a turn, each with its street."""
        hand, big_blind = self.hand, self.table.big_blind
        last = range(hand.dealt_in)[::-1][: hand.blinds]
        blinds = dict(zip(last, ("Post BB", "Post SB"), strict=False))
        is_bomb_pot = all(move.street or move.deed in FORCED for move in hand.moves)
        if hand.house:
            yield 0, {"action": "Add to Pot", "amount": hand.house}
        for move in hand.moves:
            if move.deed != "post":
                action = "Post Ante" if move.deed == "ante" else move.deed.capitalize()
            elif move.dead:
                action = "Post Dead"
            elif move.seat in blinds and move.bet <= big_blind:
                action = blinds.pop(move.seat)
            else:
                action = "Post Extra Blind" if is_bomb_pot or move.bet <= big_blind else "Straddle"
            is_free = move.deed in ("fold", "check")
            more = {} if is_free else {"amount": move.added, "is_allin": move.all_in}
            yield move.street, self._deed(move.seat, action, **more)

    def _rounds(self, deeds: list[tuple[int, Json]]) -> list[Json]:
        deal, sizes = self.deal, (0, *board_sizes(self.deal.game))
        first, *later = deal.boards
        titles = ohh.STUD_ROUNDS if deal.is_stud else ohh.FLOP_ROUNDS
        rounds: list[Json] = []
        runs: list[Json] = []
        for street in range(deal.reached + 1):
            new = slice(sizes[street], sizes[street + 1])
            actions = [deed for at, deed in deeds if at == street]
            posts = sum(deed["action"].startswith(("Post", "Straddle", "Add")) for deed in actions)
            actions[posts:posts] = self._dealt(street)
            rounds.append(_round(titles[street], first[new], actions))
            others = [board[new] for board in later if board[new] not in (b"", first[new])]
            runs += [_round(titles[street], cards, []) for cards in others]
        shown = [
            self._deed(seat, "Shows Cards", cards=_names(deal.cards[seat]))
            for seat in filter(self._shows, deal.shown)
        ]
        rounds += runs + [{"street": "Showdown", "actions": shown}] * bool(shown)
        for played in rounds:
            numbered = enumerate(played["actions"], 1)
            played["actions"] = [{"action_number": number, **deed} for number, deed in numbered]
        return [{"id": number, **played} for number, played in enumerate(rounds)]

    def _dealt(self, street: int) -> list[Json]:
        """The hero's cards, those of players who folded face up, and in stud everyone's."""
        seats, new = self.deal.shown, slice(0 if street else None)
        if self.game.is_stud:
            new = slice(street and FIRST_CARDS + street - 1, FIRST_CARDS + street)
        else:
            seats = tuple(seat for seat in seats if seat == self.hand.hero or not self._shows(seat))
        dealt = {seat: _names(self.deal.cards[seat][new]) for seat in seats}
        return [self._deed(at, "Dealt Cards", cards=cards) for at, cards in dealt.items() if cards]

    def _shows(self, seat: int) -> bool:
        live = self.hand.live
        return seat in live and len(live) > 1 and bool(seen_cards(self.deal.cards[seat]))

    def _pot(self) -> Json:
        """One pot holds the side pots too, since a hand keeps only each player's total."""
        hand, amount = self.hand, self.hand.ending().pot
        won = {paid.seat: paid.won for paid in hand.payments}
        cashed = {paid.seat for paid in hand.payments if paid.cashed_out is not None}
        if gone := [seat for seat in hand.live if seat in cashed]:
            # The standard gives what such a player would have won.
            won[self._best_of(gone)] += max(amount - hand.rake - sum(won.values()), ZERO)
        wins = [
            {"player_id": self.ids[paid.seat], **_win(paid, won[paid.seat])}
            for paid in hand.payments
            if won[paid.seat] or paid.seat in cashed or paid.extra is not None or not amount
        ]
        return {"number": 0, "amount": amount, "rake": hand.rake, "player_wins": wins}

    def _best_of(self, seats: list[int]) -> int:
        if len(seats) < 2 or not self.deal.all_known(seats, self.deal.reached):
            return seats[0]
        shares = equities(self.deal, seats, self.deal.reached)
        return seats[shares.index(max(shares))]

    def _extension(self, source: int) -> Json:
        """What a review uses of this hand, and the standard cannot say."""
        hand, table, deal = self.hand, self.table, self.deal
        in_stud = deal.shown if deal.is_stud else ()
        more = {
            "stud_cards": {hand.players[seat]: cards_text(deal.cards[seat]) for seat in in_stud},
            "double_board": deal.double_board,
            "bring_in": table.bring_in,
            "slack": table.slack,
            "unknown_limit": not table.limit,
            "one_of_many": table.one_of_many,
            "source": source,
            "places": dict(hand.places),
            "prizes": dict(hand.prizes),
            "spin_pool": table.spin and table.spin.pool,
            "winner_takes_all": table.spin and table.spin.winner_takes_all,
            "bounties": dict(hand.bounties),
            "fresh": hand.fresh,
        }
        return {key: value for key, value in more.items() if value}


def _win(paid: Payment, won: Decimal) -> Json:
    """A loser who paid for insurance has a bonus below zero."""
    got = (won if paid.cashed_out is None else paid.cashed_out) + (paid.extra or ZERO)
    if got == won and paid.cashed_out is None:
        return {"win_amount": won}
    key, amount = ("cashout_amount", got) if got > 0 else ("bonus_amount", got - won)
    return {"win_amount": won, key: amount}
