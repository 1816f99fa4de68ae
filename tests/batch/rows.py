"""Random rows as people type them, and what `calculate` gives for each."""

import hashlib

import equity
from equity.batch.columns import FIGURES
from tests import naive

SEATS = ["p1", "p2", "p3", "p4", "p5"]
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
FAULTS = ["Xx", "A", "AhAh", "Ah", "AhKhQh", "2c2d", "As,Ks", "AsKs,QdJd", ",", "é", "AhKh,"]


def spell(cards, chance):
    text = chance.choice(["", "", "", " ", ",", ", "]).join(cards)
    styles = [str, str, str.upper, str.lower, " {} ".format]
    styles += [lambda text: text.replace("T", "10"), lambda text: text.translate(SYMBOLS)]
    return chance.choice(styles)(text)


def random_row(chance):
    game = chance.choice(list(naive.GAMES))
    deck, size = list(naive.deck(game)), naive.GAMES[game].hole_cards
    chance.shuffle(deck)

    def deal(count):
        return spell([deck.pop() for _ in range(count)], chance)

    seated = chance.sample(SEATS, chance.choice([1, *[2, 2, 3, 4, 5] * 4]))
    row = {seat: deal(size * (seat in seated)) for seat in SEATS}
    row["board"] = deal(chance.choice([2, 6, *[0, 3, 3, 4, 5] * 5]))
    row["dead"] = deal(chance.choice([len(deck) - 1, *[0, 0, 1, 3] * 5]))
    row["game"] = chance.choice([game, game.upper(), f" {game}", "" if game == "holdem" else game])
    prices = [("", ""), ("100", "50"), ("7.25", "0"), ("1e3", " 2 ")] * 8
    row["pot"], row["call"] = chance.choice(
        [*prices, ("0", "0"), ("5", ""), ("-1", "2"), ("x", "1")]
    )
    if size == 2 and chance.random() < 0.3:
        row[seated[0]] = chance.choice(["22+", "AKs:0.5,QQ", "random"])
    if chance.random() < 0.2:
        row[chance.choice([*SEATS, "board", "dead", "game"])] = chance.choice([*FAULTS, row["p1"]])
    return row


def seed_of(seed, position):
    return int.from_bytes(hashlib.sha256(f"{seed} {position}".encode()).digest()[:8])


def alone(row, **options):
    """The row's added cells that are not empty, or None if it is refused."""
    spot = {name: text.strip() for name, text in row.items() if text.strip()}
    seated = [seat for seat in SEATS if seat in spot]
    try:
        result = equity.calculate([spot.pop(seat) for seat in seated], **spot, **options)
    except equity.InputError:
        return None
    found = {"method": result.method, "deals": result.deals, "break_even": result.break_even}
    for seat, player in zip(seated, result.players, strict=True):
        found |= {name + seat[1]: getattr(player, name) for name in FIGURES}
    return {name: value for name, value in found.items() if value is not None}
