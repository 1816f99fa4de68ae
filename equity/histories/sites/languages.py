"""PokerStars in other languages, each a table of phrases that turn its hands into English ones."""

import re
from functools import cached_property, lru_cache

from equity.histories.sites.spacing import reworded, seated


class Language:
    """`{}` in a phrase stands for any text, which the English takes in the same order."""

    def __init__(self, name: str, header: str, phrases: dict[str, str]) -> None:
        self.name = name
        self.seat = next(word for word, english in phrases.items() if english == "Seat")
        self.header = re.compile(header)  # the start of a hand's first line
        self._phrases = phrases
        self._cached_line = lru_cache(maxsize=1 << 12)(self._line_in_english)

    def translate(self, lines: list[str]) -> list[str]:
        names = seated(lines)
        return [reworded(line, self._cached_line, names) for line in lines]

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str], str]]:
        """The longest first, since a phrase may hold a shorter one."""
        phrases = sorted(self._phrases, key=len, reverse=True)
        return [(_pattern(phrase), self._phrases[phrase]) for phrase in phrases]

    def _line_in_english(self, line: str) -> str:
        for pattern, english in self._patterns:
            if found := pattern.search(line):
                line = line[: found.start()] + english.format(*found.groups()) + line[found.end() :]
        return line


def _pattern(phrase: str) -> re.Pattern[str]:
    words = "(.{0,100}?)".join(map(re.escape, phrase.split("{}")))
    return re.compile(rf"(?<!\w){words}(?!\w)")


SPANISH = Language(
    "Spanish",
    r"Mano n\.?º \d+ de ",
    {
        "Mano n.º {} de {}:": "PokerStars Hand #{}:",
        "Mano nº {} de {}:": "PokerStars Hand #{}:",
        "Torneo nº {},": "Tournament #{},",
        "Torneo n.º {},": "Tournament #{},",
        "Nivel": "Level",
        'Mesa "{}"': "Table '{}'",
        "Asiento": "Seat",
        "en fichas": "in chips",
        "de recompensa)": "bounty)",
        "CARTAS DE MANO": "HOLE CARDS",
        "Repartidas a": "Dealt to",
        "pone el ante": "posts the ante",
        "pone la ciega pequeña": "posts small blind",
        "pone la ciega grande": "posts big blind",
        "pone las ciegas pequeña y grande": "posts small & big blinds",
        "se retira": "folds",
        "pasa": "checks",
        "iguala": "calls",
        "apuesta": "bets",
        "sube {} a": "raises {} to",
        "y está all-in": "and is all-in",
        "La apuesta no igualada ({}) ha sido devuelta a": "Uncalled bet ({}) returned to",
        "no muestra su mano": "doesn't show hand",
        "muestra": "shows",
        "descartó": "mucked",
        "se lleva {} del bote": "collected {} from pot",
        "se une a la mesa": "joins the table",
        "abandona la mesa": "leaves the table",
        "dijo": "said",
        "ha finalizado el torneo": "finished the tournament",
        "gana el torneo": "wins the tournament",
        "RESUMEN": "SUMMARY",
        "Bote total": "Total pot",
        "Comisión": "Rake",
        "Comunitarias": "Board",
    },
)
LANGUAGES = (SPANISH,)

# Without a header that is known, a language is told by its word for a seat.
_SEAT = re.compile(r"(\w+) ?\d{1,2} ?: .+\(")
_READ = {"Seat": "English", **{language.seat: language.name for language in LANGUAGES}}
_UNREAD = {
    **dict.fromkeys(("Platz", "Sitz"), "German"),
    **dict.fromkeys(("Place", "Siège"), "French"),
    **dict.fromkeys(("Lugar", "Assento"), "Portuguese"),
    **dict.fromkeys(("Stoel", "Plaats"), "Dutch"),
    "Posto": "Italian",
    "Miejsce": "Polish",
    "Место": "Russian",
    "Θέση": "Greek",
}


def in_english(lines: list[str]) -> list[str]:
    for language in LANGUAGES:
        if language.header.match(lines[0]):
            return language.translate(lines)
    return lines


def foreign(lines: list[str]) -> str | None:
    """Why these lines are not read, if they are PokerStars' in a language without a table."""
    words = [seat[1] for seat in map(_SEAT.match, lines) if seat]
    if len(words) < 2 or _READ.keys() & words or not any("PokerStars" in one for one in lines):
        return None
    language = _UNREAD.get(words[0], "another language")
    *others, last = _READ.values()
    return (
        f"this is PokerStars in {language}, and only {', '.join(others)} and {last} are read: "
        "set the client to save its hands in English"
    )
