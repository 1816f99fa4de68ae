"""The one exception for input that cannot be used."""


class InputError(ValueError):
    """Input was refused. The message names the cause."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field  # the argument at fault, such as `board` or `players.0`, if just one is


def quote(value: object, limit: int = 60) -> str:
    """Show a user's value inside a message: escaped, and cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print the largest integers, even inside a list
        return "a value that holds a huge number"
    return text if len(text) <= limit else f"{text[: limit - 3]}..."
