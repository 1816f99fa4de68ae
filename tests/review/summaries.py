"""Tournament summaries and hands, made up for the tests."""

from tests.review.support import review_text

STARS = """\
PokerStars Tournament #501, No Limit Hold'em
Buy-In: $9.00/$1.00 USD
4 players
Total Prize Pool: $36.00 USD
Tournament started 2026/03/02 5:50:00 CET [2026/03/01 23:50:00 ET]
Tournament finished 2026/03/02 6:20:00 CET [2026/03/02 0:20:00 ET]
  1: Ann, (the) [x] (Korea, Republic of), $23.40 (65%)
  2: Hero (Virgin Islands (British)), $12.60 (35%)
  3: Bob (Peru),
  4: Cat (Chad),

You finished in 2nd place.
"""

GG = """\
Tournament #602, Friday Deep, $2K GTD [7-Max], Hold'em No Limit
Buy-in: $18.5+$1.5
130 Players
Total Prize Pool: $2,405
Tournament started 2026/03/06 19:00:00
11th : Hero, $41.2
You finished the tournament in 11th place.
You received a total of $41.2.
"""

WINAMAX = """\
Winamax Poker - Tournament summary : Le Petit (soir)(703) - Late Registration
Player : Hero
Buy-In : 4.50€ + 0.50€
Registered players : 3
Mode : sng
Type : sitngo
Prizepool : 15€
Tournament started 2026/03/07 20:00:00 UTC
You played 6min 2s
You finished in 2nd place
"""


def duel(id, own, other, ending="", level="I", bounty=""):
    """A hand of tournament 501 in which the hero steals the blinds, or wins an all-in and ends."""
    play = """\
Hero: raises 20 to 40
Bob: folds
Uncalled bet (20) returned to Hero
Hero collected 40 from pot
*** SUMMARY ***
Total pot 40 | Rake 0
"""
    if ending:
        play = f"""\
Hero: raises {other - 20} to {other}
Bob: calls {other - 20} and is all-in
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
*** SHOW DOWN ***
Bob: shows [Kc Kd]
Hero: shows [Ac Ad]
Hero collected {2 * other} from pot
{ending}
*** SUMMARY ***
Total pot {2 * other} | Rake 0
Board [2c 7d 9h Js 3s]
"""
    return f"""\
PokerStars Hand #{id}: Tournament #501, $9+{bounty}$1 USD Hold'em No Limit - Level {level} \
(10/20) - 2026/03/02 0:0{id}:00 ET
Table '501 1' 2-max Seat #1 is the button
Seat 1: Hero ({own} in chips)
Seat 2: Bob ({other} in chips)
Hero: posts small blind 10
Bob: posts big blind 20
*** HOLE CARDS ***
Dealt to Hero [Ac Ad]
{play}

"""


def only_tournament(text, **options):
    """As it is in JSON."""
    review = review_text(text, **options)
    assert review.skipped == []
    (tournament,) = review.to_dict()["tournaments"]
    return tournament


def figures(text, names, **options):
    tournament = only_tournament(text, **options)
    return [tournament[name] for name in names.split()]
