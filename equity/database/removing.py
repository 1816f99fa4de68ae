"""Remove hands, and remember them, so that their files do not bring them back."""

from equity.database.importing.parcels import mark, twin
from equity.database.loading import AT_ONCE, hands_in
from equity.database.schema import delete, insert
from equity.database.state import read_state, unmatch, write_state
from equity.database.store import Store


def remove_hands(store: Store, numbers: list[int]) -> int:
    """All of them or none. Returns how many there were."""
    count = 0
    with store.writing() as con:
        state = read_state(con)
        for start in range(0, len(numbers), AT_ONCE):
            hands = hands_in(con, numbers[start : start + AT_ONCE]).values()
            insert(con, "removed", [{"twin": twin(one), "mark": mark(one)} for one in hands])
            unmatch(con, state, [one.table.tournament_id for one in hands])
            count += len(hands)
        delete(con, "texts tags notes hands seat_rows judgements", numbers)
        write_state(con, state)
    return count
