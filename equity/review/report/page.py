"""Fill the report's template."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from equity import theme
from equity.review.hand import NAMES_ARE_POSITIONS
from equity.review.heroes import regulars
from equity.review.report import blocks
from equity.review.result import CAVEAT, Review, amount_text
from equity.wording import plural

SIGNATURE = Markup('<meta name="generator" content="equity review">')

_HERE = Path(__file__).parent
_SCRIPTS = ("format.js", "table.js", "hand.js", "graph.js", "report.js")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_NAMES = 3


def render_report(review: Review, calculator_url: str | None = None) -> Iterator[str]:
    """The page, in pieces. With `calculator_url`, each decision links to its spot there."""
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_encodable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(source=_source, signed=_signed, count=plural)
    hands = sorted(review.hands, key=lambda hand: hand.time or "undated")  # after any digit
    times = [hand.time for hand in hands if hand.time]
    heroes = Counter(h.hero for h in hands if h.hero and h.site not in NAMES_ARE_POSITIONS)
    without_hero = [hand for hand in hands if hand.hero is None]
    return environment.get_template("report.html").generate(
        signature=SIGNATURE,
        review=review,
        caveat=CAVEAT,
        totals=sorted(review.totals(), key=lambda total: -total.hands),
        sites=sorted({hand.site for hand in hands}),
        dates=list(dict.fromkeys(time[:10] for time in times[:1] + times[-1:])),
        undated=sum(hand.hero is not None and not hand.time for hand in hands),
        heroes=[name for name, _ in heroes.most_common(_MOST_NAMES)],
        other_heroes=max(len(heroes) - _MOST_NAMES, 0),
        without_hero=len(without_hero),
        regulars=regulars(without_hero, _MOST_NAMES),
        omissions=review._omissions(),
        settings={"calculator": calculator_url, "blockSize": blocks.SIZE},
        blocks=blocks.pack(hands, review.skipped),
        stylesheets=[theme.STYLESHEET, _HERE / "report.css"],
        plotly=theme.plotly_script(),
        scripts=[theme.SCRIPT, *(_HERE / name for name in _SCRIPTS)],
    )


def _encodable(value: object) -> object:
    """A file name that is not UTF-8 holds lone surrogates, which no page can carry."""
    return _SURROGATE.sub("\ufffd", value) if type(value) is str else value


def _source(path: Path) -> Markup:
    return Markup(path.read_text(encoding="utf-8"))


def _signed(number: Decimal | float) -> str:
    if isinstance(number, float):
        size = f"{abs(number):,.1f}"
    else:
        size = f"{Decimal(amount_text(abs(number))):,f}"
    return size if not size.strip("0.") else ("+" if number > 0 else "−") + size
