"""A settled hand as an Open Hand History record."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TypeAlias

from equity.histories.betting import Betting
from equity.histories.deal import (
    FIRST_CARDS,
    STUD_GAMES,
    board_sizes,
    cards_text,
    seen_cards,
    street_reached,
)
from equity.histories.ledger import Ledger
from equity.histories.record import NAMES_ARE_POSITIONS, ZERO, Record, Verb
from equity.histories.seating import is_clockwise
from equity.histories.showdown import equities, is_known
from equity.histories.sites.ohh import schema as ohh
from equity.histories.sites.text import ODD_BLINDS
from equity.review.tournaments.record import Tournament
from evaluator.cards import NAMES
from evaluator.games import GAMES

Json: TypeAlias = dict[str, Any]

_WORDS = {"antes": "Post Ante", "folds": "Fold", "checks": "Check", "calls": "Call", "bets": "Bet"}
_BET_TYPES = {limit: name for name, limit in ohh.BET_TYPES.items()}


def has_own_name(game: str) -> bool:
    """Whether the standard's name for it, with the size of the hands, tells the game."""
    return game in ("holdem", "stud", "stud-hilo") or game.startswith("omaha")


def hand_text(hand: Record, ledger: Ledger, tournament: Tournament | None) -> str:
    """The hand's JSON, on one line."""
    return json.dumps(
        {"ohh": _Writer(hand, ledger, tournament).record()}, default=_number, separators=(",", ":")
    )


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def _date(time: str) -> str:
    return (time or ohh.NO_TIME).replace(" ", "T")


def _names(cards: list[int]) -> list[str]:
    return [NAMES[card] for card in seen_cards(cards)]


class _Writer:
    """A hand keeps no seat numbers, so the players sit side by side."""

    def __init__(self, hand: Record, ledger: Ledger, tournament: Tournament | None) -> None:
        self.tournament = tournament or Tournament(hand.site, hand.tournament_id or "")
        self.hand, self.ledger, self.game = hand, ledger, GAMES[hand.game]
        self.order, self.blinds = ledger.order, ledger.blinds
        is_seated = self.game.is_stud or is_clockwise(self.order, list(hand.stacks))
        seated = hand.stacks if is_seated else dict.fromkeys([*self.order, *hand.stacks])
        self.ids = {name: at for at, name in enumerate(seated)}

    def record(self) -> Json:
        hand, moves = self.hand, self.ledger.betting.moves
        deeds = list(self._deeds(self.ledger.betting))
        flags = {
            "Run_It_Twice": hand.boards > 1 and not hand.double_board,
            "Anonymous": hand.room in NAMES_ARE_POSITIONS,
            "Observed": hand.hero is None,
        }
        record = {
            "spec_version": "1.4.6",
            "internal_version": f"{ohh.FORMAT}.0.0",
            **dict.fromkeys(("site_name", "network_name"), ohh.site_name(hand.room)),
            "game_number": hand.id,
            "start_date_utc": _date(hand.time),
            "table_name": hand.tournament_id or "",
            "table_size": max(hand.seats, len(self.ids)),
            "game_type": self._game_type(),
            "bet_limit": {"bet_type": self._bet_type(), "bet_cap": 0},
            "currency": self._currency(),
            "dealer_seat": self.ids[self.order[max(len(self.order) - self.blinds - 1, 0)]] + 1,
            "small_blind_amount": self._small_blind(deeds),
            "big_blind_amount": hand.big_blind,
            "ante_amount": max((one.added for one in moves if one.word == "antes"), default=ZERO),
            "hero_player_id": self.ids.get(hand.hero or ""),
            "flags": [flag for flag, is_so in flags.items() if is_so],
            "players": list(map(self._player, self.ids)),
            "rounds": self._rounds(deeds),
            "pots": [self._pot()],
        }
        if hand.tournament:
            record["tournament"] = True
            record["tournament_info"] = self._tournament_info()
        if (more := self._extension()) or hand.game not in ohh.GAME_TYPES.values():
            record["equity_engine"] = {"format": ohh.FORMAT, "game": hand.game, **more}
        return record

    def _currency(self) -> str:
        """That of the stakes, which in a tournament are the buy-in and not the chips."""
        unit: str | None = self.hand.currency
        if self.hand.tournament:
            unit = self.tournament.currency or (self.hand.buy_in and self.hand.buy_in.currency)
        return ohh.PLAY_MONEY if unit == "chips" else unit or ohh.NO_CURRENCY

    def _tournament_info(self) -> Json:
        """The standard requires a starting stack and a speed, which no hand tells."""
        hand, known = self.hand, self.tournament
        is_one_table = known.entrants and known.entrants <= max(hand.seats, len(self.ids))
        return {
            "tournament_number": known.id,
            "name": known.name or "",
            "start_date_utc": _date(known.time or hand.time),
            "currency": self._currency(),
            **self._buy_in(),
            "initial_stack": 0,
            "type": "STT" if is_one_table else "MTT",
            "flags": ["Bounty"] * hand.knockout,
            "speed": {"type": "Normal", "round_time": 0},
        }

    def _buy_in(self) -> Json:
        """Sites print the fee and the bounty in either order, but the fee is the smaller."""
        if not (parts := self.hand.buy_in and self.hand.buy_in.parts):
            return dict.fromkeys(("buyin_amount", "bounty_fee_amount", "fee_amount"))
        fee = min(parts[1:])
        bounty = sum(parts[1:]) - fee if self.hand.knockout else ZERO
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
        big = ZERO if self.game.is_stud else self.hand.big_blind
        return next((small for small, one in ODD_BLINDS.items() if one == big), big / 2)

    def _bet_type(self) -> str:
        usual = "FL" if self.game.is_stud else "NL" if self.game.two_card else "PL"
        return _BET_TYPES.get(self.hand.limit, usual)

    def _player(self, name: str) -> Json:
        number, stack = self.ids[name], self.hand.stacks[name]
        player = {"id": number, "seat": number + 1, "name": name, "starting_stack": stack}
        return player if name in self.ledger.net else player | {"is_sitting_out": True}

    def _deed(self, name: str, action: str, **more: object) -> Json:
        return {"player_id": self.ids[name], "action": action, **more}

    def _deeds(self, betting: Betting) -> Iterator[tuple[int, Json]]:
        """The actions that move chips or end a turn, each with its street."""
        hand = self.hand
        blinds = dict(zip(self.order[::-1][: self.blinds], ("Post BB", "Post SB"), strict=False))
        if hand.house:
            yield 0, {"action": "Add to Pot", "amount": hand.house}
        for at, move in enumerate(betting.moves):
            if move.word != "posts":
                action = _WORDS.get(move.word, "Raise")
            elif at in betting.dead_moves:
                action = "Post Dead"
            elif move.player in blinds and move.bet <= hand.big_blind:
                action = blinds.pop(move.player)
            else:
                is_straddle = move.bet > hand.big_blind and self._has_preflop_betting()
                action = "Straddle" if is_straddle else "Post Extra Blind"
            is_free = move.word in ("folds", "checks")
            more = {} if is_free else {"amount": move.added, "is_allin": move.all_in}
            yield move.street, self._deed(move.player, action, **more)

    def _has_preflop_betting(self) -> bool:
        return any(not one.street and one.verb >= Verb.FOLD for one in self.hand.actions)

    def _rounds(self, deeds: list[tuple[int, Json]]) -> list[Json]:
        hand, sizes = self.hand, (0, *board_sizes(self.hand.game))
        titles = ohh.STUD_ROUNDS if hand.game in STUD_GAMES else ohh.FLOP_ROUNDS
        rounds: list[Json] = []
        runs: list[Json] = []
        for street in range(street_reached(hand) + 1):
            new = slice(sizes[street], sizes[street + 1])
            actions = [deed for at, deed in deeds if at == street]
            posts = sum(deed["action"].startswith(("Post", "Straddle", "Add")) for deed in actions)
            actions[posts:posts] = self._dealt(street)
            rounds.append(
                {"street": titles[street], "cards": _names(hand.board[new]), "actions": actions}
            )
            for board in hand.later_boards:
                if board[new] and board[new] != hand.board[new]:
                    runs.append(
                        {"street": titles[street], "cards": _names(board[new]), "actions": []}
                    )
        shown = [
            self._deed(name, "Shows Cards", cards=_names(held))
            for name, held in hand.cards.items()
            if self._shows(name, held)
        ]
        rounds += runs + [{"street": "Showdown", "actions": shown}] * bool(shown)
        for played in rounds:
            numbered = enumerate(played["actions"], 1)
            played["actions"] = [{"action_number": number, **deed} for number, deed in numbered]
        return [{"id": number, **played} for number, played in enumerate(rounds)]

    def _dealt(self, street: int) -> list[Json]:
        """The hero's cards, those of players who folded face up, and in stud everyone's."""
        if self.game.is_stud:
            new = slice(street and FIRST_CARDS + street - 1, FIRST_CARDS + street)
            dealt = {name: held[new] for name, held in self.hand.cards.items()}
        else:
            dealt = {
                name: held
                for name, held in self.hand.cards.items()
                if not street and (name == self.hand.hero or not self._shows(name, held))
            }
        return [
            self._deed(name, "Dealt Cards", cards=_names(held))
            for name, held in dealt.items()
            if seen_cards(held)
        ]

    def _shows(self, name: str, held: list[int]) -> bool:
        live = self.ledger.betting.live
        return name in live and len(live) > 1 and bool(seen_cards(held))

    def _pot(self) -> Json:
        """One pot holds the side pots too, since a hand keeps only each player's total."""
        hand, ledger = self.hand, self.ledger
        amount, won = ledger.betting.pots_by_street[-1], dict(ledger.won)
        if hand.cashed_out:  # the standard gives what such a player would have won
            kept = amount - ledger.rake - sum(won.values())
            best = self._best_of([name for name in ledger.betting.live if name in hand.cashed_out])
            if best and kept > 0:
                won[best] = won.get(best, ZERO) + kept
        wins = [
            {"player_id": self.ids[name], **self._win(name, won.get(name, ZERO))}
            for name in won | hand.cashed_out | hand.extras
            if won.get(name) or name in hand.cashed_out or name in hand.extras or not amount
        ]
        return {"number": 0, "amount": amount, "rake": ledger.rake, "player_wins": wins}

    def _win(self, name: str, won: Decimal) -> Json:
        """A loser who paid for insurance has a bonus below zero."""
        paid = self.hand.cashed_out.get(name, won) + self.hand.extras.get(name, ZERO)
        if paid == won and name not in self.hand.cashed_out:
            return {"win_amount": won}
        key, amount = ("cashout_amount", paid) if paid > 0 else ("bonus_amount", paid - won)
        return {"win_amount": won, key: amount}

    def _best_of(self, names: list[str]) -> str | None:
        last = street_reached(self.hand)
        if len(names) < 2 or not all(is_known(self.hand, name, last) for name in names):
            return next(iter(names), None)
        shares = equities(self.hand, names, last)
        return max(names, key=shares.__getitem__)

    def _extension(self) -> Json:
        """What a review uses of this hand, and the standard cannot say."""
        hand = self.hand
        stud_cards = hand.cards if hand.game in STUD_GAMES else {}
        more = {
            "stud_cards": {name: cards_text(held) for name, held in stud_cards.items()},
            "double_board": hand.double_board,
            "bring_in": hand.bring_in,
            "slack": hand.slack,
            "unknown_limit": not hand.limit,
            "one_of_many": hand.one_of_many,
            "source": hand.source,
            "places": hand.places,
            "bounties": hand.bounties,
            "fresh": hand.fresh,
        }
        return {key: value for key, value in more.items() if value}
