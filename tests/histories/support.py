"""What the tests of the readers share."""

import io

from equity.histories.pieces import pieces


def records(text):
    """All that the readers find in a file that holds this text, before any hand is settled."""
    return [found for piece in pieces(io.StringIO(text, newline=None)) for found in piece.read()]
