"""Statistics in the terminal."""

from decimal import Decimal
from typing import Any

from rich.console import RenderableType

from equity.cli.heat_map import GRID_KEY, Cell, hand_grid
from equity.cli.review.text import money, paragraph
from equity.cli.terminal import and_more, table
from equity.histories.hand import TOURNAMENT_CHIPS
from equity.stats.comparison import Baseline
from equity.stats.definitions import HEADLINE, SMALL_SAMPLE, STATISTICS, Statistic
from equity.stats.result import Profile, Row, Stats
from equity.stats.tally import Counts, Rate, added
from equity.text.wording import listed, plural

_MONEY = {
    "Net": ("net", "bb_per_100", "interval"),
    "All-in adjusted": ("adjusted_net", "adjusted_bb_per_100", "adjusted_interval"),
    "At showdown": ("showdown_net", "showdown_bb_per_100", ""),
    "Without showdown": ("non_showdown_net", "non_showdown_bb_per_100", ""),
    "Rake paid": ("rake", "rake_bb_per_100", ""),
}
_SMALL = f"With fewer than {SMALL_SAMPLE} chances a rate says little, and is shown as a count."
_SHOWS_MORE = "--limit or --json shows"
_MOST_SHOWN, _EXTREMES = 20, 5


def page(stats: Stats, columns: list[Statistic]) -> list[RenderableType]:
    lines = [f"Filtered ({', '.join(stats.filters)})."] * bool(stats.filters)
    if stats.skipped:
        lines.append(f"Skipped {len(stats.skipped):,}, which `equity review` lists.")
    parts: list[RenderableType] = [*map(paragraph, lines + _heading(stats.profile))]
    if stats.by == "hand" and stats.rows:
        parts += _by_hand(stats, columns)
    elif stats.by and stats.rows:
        parts += _by_group(stats, columns or [STATISTICS[name] for name in HEADLINE])
    elif stats.rows:
        for row in stats.rows:
            parts += ["", _money(row)]
        parts += _every_statistic(stats)
    elif not stats.tournaments:
        parts.append("There are no hands of yours. Name yourself with --hero, or try --by player.")
    if differences := stats.comparison.differences:
        parts += ["", "The clearest differences"]
        parts += ["-" + paragraph(one.sentence, 2)[1:] for one in differences]
    parts += [*_shown(stats.profile), *_tournaments(stats)]
    return parts[1:] if parts[0] == "" else parts


def _heading(profile: Profile | None) -> list[str]:
    if not profile:
        return []
    title = f"{profile.player} ({', '.join(profile.sites)})" if profile.player else "All opponents"
    tags = [f"Tags: {', '.join(profile.tags)}"] * bool(profile.tags)
    return [title, *tags, *[f"Note: {profile.note}"] * bool(profile.note)]


def _amount(row: Row, text: str, sign: str = "+") -> str:
    """A tournament's chips do not add up."""
    return "-" if row.unit == TOURNAMENT_CHIPS else money(round(Decimal(text), 2), sign)


def _money(row: Row) -> RenderableType:
    found, title = row.money.to_dict(row.counts.hands), plural(row.counts.hands, "hand")
    rows = table(title, row.unit, "bb/100", "95% interval")
    for name, (amount, rate, interval) in _MONEY.items():
        sign, ends = "+" * (amount != "rake"), found.get(interval)
        span = f"{ends[0]:+z,.1f} to {ends[1]:+z,.1f}" if ends else "too few hands" * bool(interval)
        rows.add_row(name, _amount(row, found[amount], sign), f"{found[rate]:{sign}z,.1f}", span)
    return rows


def _rate(rate: Rate, with_chances: bool = False) -> str:
    if rate.chances < SMALL_SAMPLE:
        return f"{rate.times}/{rate.chances}" if rate.chances else "-"
    if not with_chances:
        return f"{rate.share:.1%}"
    chances = f"{rate.chances / 1000:,.0f}k" if rate.chances >= 10_000 else rate.chances
    return f"{100 * rate.times / rate.chances:.0f} ({chances})"


def _others(baseline: Baseline | None) -> dict[str, Counts]:
    sides = {"Experts": baseline.experts, "Opponents": baseline.opponents} if baseline else {}
    return {who: counts for who, counts in sides.items() if counts and counts.hands}


def _every_statistic(stats: Stats) -> list[RenderableType]:
    own, six = (
        added(getattr(row, part) for row in stats.rows) for part in ("counts", "six_handed")
    )
    beside = _others(stats.comparison.baseline())
    if beside and 0 < six.hands < own.hands:
        beside = {"Six-handed": six} | beside
    rows = table("", "Rate", "Chances", *beside)
    for name, one in STATISTICS.items():
        if (rate := own.rate(name)).chances:
            others = (_rate(counts.rate(name)) for counts in beside.values())
            rows.add_row(one.title, _rate(rate), f"{rate.chances:,}", *others)
    return ["", rows, "", paragraph(_SMALL + _compared(beside))]


def _compared(beside: dict[str, Counts]) -> str:
    words = " The experts' and the opponents' figures are of six-handed no-limit Hold'em for cash."
    return words * ("Experts" in beside)


def _label(row: Row, by: str, with_unit: bool) -> str:
    key = row.key[by]
    if by == "stakes":
        return f"{key} {row.unit}" if key else "Tournaments"
    name = key or {"player": "(the pool)", "position": "(stud)"}.get(by, "(none)")
    name = f"{name}, {row.key['site']}" if by == "player" and (with_unit or not key) else name
    return f"{name[:16] if by == 'session' else name}{f', {row.unit}' * with_unit}"


def _results(by: str, shown: list[Row], with_unit: bool) -> RenderableType:
    titles = "Hands", "Net", "bb/100", "±", "Adjusted", "Showdown", "Other", "Rake"
    rows = table(by.capitalize(), *titles)
    rows.padding = (0, 1, 0, 0)
    for row in shown:
        found = row.money.to_dict(row.counts.hands)
        net, *rates, rake = (found[rate] for _, rate, _ in _MONEY.values())
        rows.add_row(
            _label(row, by, with_unit),
            f"{row.counts.hands:,}",
            _amount(row, found["net"]),
            f"{net:+z,.1f}",
            f"{found['interval'][1] - net:,.0f}" if found["interval"] else "?",
            *(f"{rate:+z,.1f}" for rate in rates),
            f"{rake:.1f}",
        )
    return rows


def _by_group(stats: Stats, columns: list[Statistic]) -> list[RenderableType]:
    by, with_unit = str(stats.by), len({row.unit for row in stats.rows}) > 1
    rates = table(by.capitalize(), *(one.short for one in columns))
    rates.padding = (0, 1, 0, 0)

    def add(label: str, counts: Counts, is_own: bool = False) -> None:
        cells = (_rate(counts.rate(one.name), is_own) for one in columns)
        rates.add_row(label, *cells, style=None if is_own else "dim")

    beside = _others(stats.comparison.baseline())
    for row in stats.rows:
        add(_label(row, by, with_unit), row.counts, True)
        if beside and 0 < row.six_handed.hands < row.counts.hands:
            add("  six-handed", row.six_handed, True)
        if by == "position" and row.key[by] and (row.six_handed.hands or "Experts" not in beside):
            for who, counts in _others(stats.comparison.baseline(row.key[by])).items():
                add(f"  {who.lower()}", counts)
    for who, counts in beside.items() if by != "position" else ():
        add(who, counts)
    more = and_more(stats.more_rows, _SHOWS_MORE)
    units = "From bb/100 on, figures are big blinds per 100 hands. ± is the 95% margin."
    legend = f"Each percentage has its chances beside it. {_SMALL}{_compared(beside)}"
    results = _results(by, stats.rows, with_unit)
    return ["", results, *more, "", units, "", rates, "", paragraph(legend)]


def _by_hand(stats: Stats, columns: list[Statistic]) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for unit in (total.unit for total in stats.totals):
        rows = {row.key["hand"]: row for row in stats.rows if row.key["hand"] and row.unit == unit}
        if not rows:
            continue
        for one in columns:
            rates = {name: row.counts.rate(one.name) for name, row in rows.items()}
            shares = {
                name: rate.times / rate.chances for name, rate in rates.items() if rate.chances
            }
            parts += ["", f"{one.title}, in percent ({unit})", hand_grid(shares)]
        if not columns:
            won = {name: row.money.net_bb for name, row in rows.items()}
            parts += ["", f"Big blinds won in all ({unit})", hand_grid(won, _won)]
        ranked = sorted(rows.values(), key=lambda row: -row.money.net_bb)
        extremes = ranked[:_EXTREMES] + ranked[_EXTREMES:][-_EXTREMES:]
        parts += ["", "The best and the worst", _results("hand", extremes, False)]
    legend = f"{GRID_KEY} It takes many hands to judge one cell."
    return [*parts, "", legend] if parts else ["No hand of a two-card game has its cards known."]


def _won(blinds: float) -> Cell:
    text = f"{blinds / 1000:+.0f}k" if abs(blinds) >= 999.5 else f"{blinds:+z.0f}"
    return Cell(text, 0.5 + 0.5 * blinds / (abs(blinds) + 50))


def _shown(profile: Profile | None) -> list[RenderableType]:
    if not profile:
        return []
    parts: list[RenderableType] = ["", "Hands shown" + ": none" * (not profile.shown)]
    for name, held in profile.shown.items():
        each = [f"{cards}{f' ({count:,})' * (count > 1)}" for cards, count in held.items()]
        parts.append(paragraph(f"{STATISTICS[name].title}: {listed(each, _MOST_SHOWN)}", 2))
    return parts


def _tournaments(stats: Stats) -> list[RenderableType]:
    rows = table("Buy-in", "Tournaments", "Cashes", "Cost", "Won", "Profit", "Return")
    for one in stats.tournaments:
        amounts = money(one.cost), money(one.won), money(one.profit, "+")
        roi = "-" if one.roi is None else f"{one.roi:+z,.1%}"
        counts = f"{one.tournaments:,}", f"{one.cashes:,}"
        rows.add_row(f"{money(one.buy_in)} {one.unit}", *counts, *amounts, roi)
    parts: list[RenderableType] = ["", rows] if stats.tournaments else []
    if count := stats.unpriced_tournaments:
        lacks = f"No profit is known for {plural(count, 'tournament')}: `equity review` says why."
        parts += ["", lacks]
    return parts


def hands(found: dict[str, Any], figure: str) -> list[RenderableType]:
    is_mixed = found["counted"] < found["total"]
    amount = {"adjusted_net": "Adjusted", "rake": "Rake"}.get(figure, "Net")
    titles = "Hand", "Time", "Pos", "Cards", "Board", *["Did"] * is_mixed
    rows = table(*titles, f"{amount} bb", left=len(titles))
    for one in found["hands"]:
        cells = one["id"], (one["time"] or "")[:16], one["position"], one["cards"], one["board"]
        rows.add_row(*cells, *["yes" if one["counts"] else "no"] * is_mixed, f"{one['bb']:+z,.1f}")
    title = plural(found["total"], "hand")
    title += f", of which {found['counted']:,} count" * is_mixed
    rest = and_more(found["total"] - len(found["hands"]), _SHOWS_MORE)
    return [title, "", rows, *rest] if found["hands"] else [title]
