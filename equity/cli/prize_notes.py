"""Notes on the parts of a tournament's input that count for nothing."""

import argparse

from equity.cli.terminal import note
from equity.text.wording import plural


def note_paid(players: int, prizes: list[str] | None) -> None:
    """Stacks that were left out by mistake look like prizes that have been paid."""
    if not prizes:
        return
    from equity.tournament.field import amounts  # which loads Numba

    if paid := int((amounts("prizes", prizes)[players:] > 0).sum()):
        note(
            f"note: there {'is' if players == 1 else 'are'} {plural(players, 'player')} left, so "
            f"{plural(paid, 'lower prize')} must have been paid already"
        )


def note_tournament(options: argparse.Namespace, opponent_adds: float = 0.0) -> None:
    """Note what is unused in the options of `add_tournament`, once the library accepts them."""
    if options.stacks:
        from equity.tournament.field import amounts

        note_paid(len(options.stacks), options.prizes)
        if options.bounty and amounts("stacks", options.stacks)[1] > opponent_adds:
            note("note: the bounty is not counted, since the opponent keeps chips if you win")
