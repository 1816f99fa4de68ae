"""What lies behind an answer's figures: their hands, and the running totals."""

from itertools import accumulate
from typing import Any

from equity.database.schema import fetch, storable
from equity.database.selection import Where
from equity.database.statistics.answer import Answer
from equity.database.statistics.groups import GROUPINGS, MONEY_FIGURES
from equity.histories.record import amount_text
from equity.stats.definitions import find_statistic

_POINTS = 1_000  # of a graph
_NARROWERS = {"unit": "unit", "position": "position", "held": "coalesce(holding, cards)"}
_KEYS = "number site time game player position cards unit net bb counts id board"


def hands_behind(
    answer: Answer, figure: str | None, row: dict[str, Any], limit: int, skip: int
) -> dict[str, Any]:
    """Those that count come first. The latest lead, or for money the largest."""
    con, seats, counts, amount, size = answer.con, _in_row(answer, row), "true", "net_bb", "0"
    if figure in MONEY_FIGURES:
        amount, test = MONEY_FIGURES[figure]
        seats, size = seats.also(test), f"abs({amount})"
    elif figure is not None:
        one = find_statistic(figure)
        counts = f"{one.sql('times')} > 0"
        seats = seats.also(counts if "held" in row else f"{one.sql('chances')} > 0")
    source = f"FROM {GROUPINGS[answer.asked.by].source} WHERE {{}}"
    ((total, counted),) = seats.rows(con, f"SELECT count(*), count_if({counts}) {source}")
    rows = seats.rows(
        con,
        "SELECT number, room, time::VARCHAR, game, name, position, cards, unit, net, "
        f"{amount}, {counts} AS counts {source} ORDER BY counts DESC, "
        f"{size}::DOUBLE DESC, time DESC, number DESC, seat LIMIT {limit} OFFSET {skip}",
    )
    about = {at: rest for at, *rest in fetch(con, "hands", "id, board", [one[0] for one in rows])}
    hands = [dict(zip(_KEYS.split(), (*one, *about[one[0]]), strict=True)) for one in rows]
    for hand in hands:
        hand["net"] = amount_text(hand["net"])
    return {"total": total, "counted": counted or 0, "hands": hands}


def _in_row(answer: Answer, row: dict[str, Any]) -> Where:
    """Beside a row's key, the page may ask for a hand `held`, or the part that is `compared`."""
    seats = GROUPINGS[answer.asked.by].only(answer.seats, row)
    for name in _NARROWERS.keys() & row.keys():
        value = row[name] and storable(str(row[name]))
        seats = seats.also(f"{_NARROWERS[name]} IS NOT DISTINCT FROM ?", value)
    any_six = "SELECT 1 FROM seat_rows WHERE six_handed AND {} LIMIT 1"
    if row.get("six_handed") or (row.get("compared") and answer.seats.rows(answer.con, any_six)):
        return seats.also("six_handed")
    return seats


def running_totals(answer: Answer, unit: str) -> dict[str, list[float]]:
    """In big blinds, at up to a thousand points."""
    seats = answer.seats.also("unit = ?", storable(unit))
    ((count,),) = seats.rows(answer.con, "SELECT count(*) FROM seat_rows WHERE {}")
    sums = {
        "hands": "count(*)",
        "net_bb": "sum(net_bb)",
        "adjusted_bb": "sum(adjusted_bb)",
        "showdown_bb": f"sum(net_bb) FILTER ({MONEY_FIGURES['showdown_net'][1]})",
    }
    columns = ", ".join(f"coalesce({sql}, 0)::DOUBLE" for sql in sums.values())
    step = f"(row_number() OVER (ORDER BY time, number, seat) - 1) // {count // _POINTS + 1}"
    steps = f"SELECT *, {step} AS step FROM seat_rows WHERE {{}}"
    rows = seats.rows(answer.con, f"SELECT {columns} FROM ({steps}) GROUP BY step ORDER BY step")
    return {name: [0.0, *accumulate(row[at] for row in rows)] for at, name in enumerate(sums)}
