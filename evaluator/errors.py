"""The one exception for input that cannot be used."""


class InputError(ValueError):
    """Input was refused. The message names the cause."""


def quote(value: object, limit: int = 60) -> str:
    """Show a user's value inside a message: escaped, and cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"  # Python refuses to print the largest integers
    text = repr(value)
    return text if len(text) <= limit else f"{text[: limit - 3]}..."
