"""Keep a fault in one hand from ending the review of all the others."""

from equity.errors import quote
from equity.histories.record import UnreadableError


class contained:
    """Whatever goes wrong inside is raised as UnreadableError. Keep callers' callbacks outside."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, fault: BaseException | None, trace: object) -> None:
        if isinstance(fault, Exception) and not isinstance(fault, UnreadableError):
            raise unforeseen(fault) from fault


def unforeseen(fault: Exception) -> UnreadableError:
    what = f"{type(fault).__name__}: {fault}"
    return UnreadableError(f"the review failed on it, with {quote(what, 200)}")
