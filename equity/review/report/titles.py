"""What players call the games, the sites and the judges."""

from functools import cache

from equity.histories.sites.ohh.schema import SITE_NAMES, site_name
from evaluator.games import GAMES

GAME_TITLES = {name: game.title[0].upper() + game.title[1:] for name, game in GAMES.items()}
GAME_TITLES["shortdeck-trips"] += " (trips beat a straight)"
BASES = {"odds": "odds", "pushfold": "push/fold", "solver": "solver", "chart": "chart"}

SITE_TITLES = SITE_NAMES | {  # any other is its name with a capital
    "888": "888poker",
    "ohh": "Open Hand History",
    "pokerbros": "PokerBros",
    "pokermaster": "PokerMaster",
    "pppoker": "PPPoker",
}


@cache
def site_title(room: str) -> str:
    return SITE_TITLES.get(room) or site_name(room)
