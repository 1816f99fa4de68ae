"""What the tests of PokerStars, GGPoker and Winamax share."""

from decimal import Decimal

from tests.review.support import only_hand, review_text


def nets(**amounts):
    return {name: Decimal(amount) for name, amount in amounts.items()}


def edited(text, *changes):
    """The text with each `old, new` pair replaced."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def assert_damage_is_never_misread(text):
    """Cut the hand short, and lose, repeat or halve each of its lines."""
    whole = only_hand(text)
    lines = text.splitlines(keepends=True)
    damaged = [text[:end] for end in range(text.index("*** SUMMARY"), len(text), 3)]
    for at, line in enumerate(lines):
        before, after = "".join(lines[:at]), "".join(lines[at + 1 :])
        damaged += [before, before + after, before + line * 2 + after]
        damaged += [before + line[:end] + "\n" + after for end in (-2, len(line) // 2)]
    for copy in damaged:
        for hand in review_text(copy).hands:
            assert hand.board == whole.board, copy
            assert _moved(hand) == _moved(whole), copy


def _moved(hand):
    return {name: net for name, net in hand.net.items() if net}
