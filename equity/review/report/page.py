"""Fill the report's template."""

import re
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2s
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from equity import stats, theme
from equity.betting.positions import POSITIONS
from equity.histories.deal import STUD_GAMES, street_names
from equity.histories.heroes import regulars
from equity.histories.record import NAMES_ARE_POSITIONS, amount_text
from equity.histories.skips import MOST_CAUSES, causes
from equity.histories.stud import ANY_HOLES
from equity.ranges.combos import GRID
from equity.ranges.notation.formulas import narrows
from equity.reads.grids import FULL
from equity.review import sentences
from equity.review.leaks.ranking import LEADING, LEAST_HANDS
from equity.review.report import blocks
from equity.review.report.stats import outline
from equity.review.report.titles import BASES, GAME_TITLES, site_title
from equity.review.result import CAVEAT, Review
from equity.review.reviewed import ReviewedHand, by_time
from equity.review.tournaments import record as tournaments
from equity.review.tournaments.prize_money import YOUR_UNIT
from equity.stats.definitions import legend
from equity.text.wording import plural, prize_text
from evaluator.games import GAMES

SIGNATURE = Markup('<meta name="generator" content="equity review">')

_HERE = Path(__file__).parent
_SCRIPTS = (
    "format", "blocks", "memory", "table", "links", "grid", "grounds", "verdict", "hand", "dialog",
    "plays", "leaks", "seats", "results", "search", "hands", "filters", "tournaments", "stats",
    "report",
)  # fmt: skip
_STYLESHEETS = "report", "plays", "leaks", "hand"
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_NAMES = 3


def render_report(review: Review, spots_url: str | None = None) -> Iterator[str]:
    """The page, in pieces. A server gives `spots_url`, under which it serves the review's spots."""
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_encodable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        source=_source, count=plural, prize=prize_text, evidence=sentences.evidence
    )
    hands = by_time(review.hands)
    times = [hand.time for hand in hands if hand.time]
    heroes = Counter(h.hero for h in hands if h.hero and h.room not in NAMES_ARE_POSITIONS)
    without_hero = [hand.settled for hand in hands if hand.hero is None]
    played = {hand.game for hand in hands if hand.hero is not None}
    games = [game for game in GAMES.values() if game.name in played]
    summarised = tournaments.summarised(review.tournaments)
    leaks, seats = review.leaks(), review.seats()
    return environment.get_template("report.html").generate(
        signature=SIGNATURE,
        review=review,
        caveat=CAVEAT,
        any_holes=ANY_HOLES,
        served=spots_url is not None,
        games=games,
        game_titles=GAME_TITLES,
        bases=BASES,
        has_holdem="holdem" in played,
        coverage=sentences.coverage(review),
        leaks=leaks,
        leading=[leak for leak in leaks[:LEADING] if leak.rank],
        least_hands=LEAST_HANDS,
        seats=seats,
        streets=list(dict.fromkeys(street for game in games for street in street_names(game.name))),
        narrowed={
            game
            for game, text in review.ranges.items()
            if game not in STUD_GAMES and narrows(text, GAMES[game])
        },
        sites=sorted(map(site_title, {hand.room for hand in hands}), key=str.casefold),
        dates=list(dict.fromkeys(time[:10] for time in times[:1] + times[-1:])),
        undated=sum(hand.hero is not None and not hand.time for hand in hands),
        heroes=[name for name, _ in heroes.most_common(_MOST_NAMES)],
        other_heroes=max(len(heroes) - _MOST_NAMES, 0),
        without_hero=len(without_hero),
        regulars=regulars(without_hero, _MOST_NAMES),
        filtering=sentences.filtering(review),
        omissions=sentences.skips(review),
        few_skips=sentences.few_skips(review),
        skip_causes=causes(review.skipped)[:MOST_CAUSES],
        tournaments=len(summarised),
        tournament_omissions=tournaments.omissions(review.tournaments),
        prize_totals=review.prize_totals(),
        prize_gaps=sentences.prize_gaps(review),
        settings={
            "spots": spots_url,
            "identity": _identity(review, hands),
            "caveat": CAVEAT,
            "games": GAME_TITLES,
            "bases": BASES,
            "fullCell": FULL,
            "blockSize": blocks.SIZE,
            "positions": POSITIONS,
            "studGames": sorted(STUD_GAMES),
            "grid": GRID,
            "yourPrizes": YOUR_UNIT,
            "legend": legend() | {"grid": GRID},
            "leaks": [leak.to_dict() | {"hands": len(leak.hands)} for leak in leaks],
            "seats": [seat.to_dict() for seat in seats],
            "stats": outline(review),
            "tournamentColumns": [
                {"title": column.title, "signed": column.signed} for column in tournaments.COLUMNS
            ],
            "tournamentTotals": list(map(_total, tournaments.totals(summarised))),
        },
        blocks=blocks.pack(review, hands, leaks),
        stylesheets=[
            theme.STYLESHEET,
            *(_HERE / f"{name}.css" for name in _STYLESHEETS),
            stats.STYLESHEET,
        ],
        plotly=theme.plotly_script(),
        scripts=[theme.SCRIPT, stats.SCRIPT, *(_HERE / f"{name}.js" for name in _SCRIPTS)],
    )


def _identity(review: Review, hands: list[ReviewedHand]) -> str:
    """The same for every report of these hands and this hero, which may then share a view."""
    named = [(hand.id, hand.time, hand.hero) for hand in hands], [t.id for t in review.tournaments]
    return blake2s(ascii(named).encode(), digest_size=8).hexdigest()


def _total(total: tournaments.TournamentTotal) -> dict[str, object]:
    amounts = [None if amount is None else amount_text(amount) for amount in total.amounts]
    return total._asdict() | {"amounts": amounts}


def _encodable(value: object) -> object:
    """A file name that is not UTF-8 holds lone surrogates, which no page can carry."""
    return _SURROGATE.sub("\ufffd", value) if type(value) is str else value


def _source(path: Path) -> Iterator[Markup]:
    """A file's text in pieces, since Plotly's script, read whole, adds 20 MB to the peak."""
    with path.open(encoding="utf-8") as stream:
        while piece := stream.read(1 << 16):
            yield Markup(piece)
