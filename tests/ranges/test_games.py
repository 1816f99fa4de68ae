"""Two-card range text in short deck, Omaha hands in the wrong game, and each game's top hands."""

from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from equity import InputError, Range, RangeWarning, calculate
from equity.ranges import read_range
from equity.ranges.omaha.suit_classes import every_class
from equity.ranges.ordering import NAME, stored
from evaluator.cards import mask_text
from evaluator.games import GAMES
from tools import orderings

pytestmark = pytest.mark.filterwarnings("error::equity.errors.RangeWarning")

SHORT = GAMES["shortdeck"]
IN_DECK = read_range("random", SHORT).weights()


@pytest.mark.parametrize(
    ("text", "printed", "combos"),
    [
        ("*", "random", 630),
        ("100%", "random", 630),
        ("Ax", "A6s+,A6o+", 128),
        ("77-", "77-66", 12),
        ("A7s-:0.25", "A7s-A6s:0.25", 8),
        ("2.5%-100%:AK:xx", "AKs", 4),
        ("0.5%", "AA", 6),
        pytest.param("0 " * 629 + "1", "AsAh", 1, id="630 weights"),
        pytest.param(" ".join(map(str, IN_DECK)), "random", 630, id="1326 weights"),
    ],
)
def test_short_deck(text, printed, combos):
    hands = Range.parse(text, game="shortdeck")
    assert (str(hands), len(hands), hands.game) == (printed, combos, "shortdeck")


@pytest.mark.parametrize(
    ("text", "printed"),
    [("22+", "66+"), ("A2s+", "A6s+"), pytest.param("1 " * 1326, "random", id="1326 weights")],
)
def test_an_item_that_reaches_below_six_is_cut(text, printed):
    with pytest.warns(RangeWarning, match="cut"):
        assert str(Range.parse(text, game="shortdeck")) == printed


@pytest.mark.parametrize(
    ("text", "named"),
    [("Ah5h", "5h"), ("2cAd+", "2c"), ("AA,55", "'55'"), ("A5s", "'A5s'"), ("A5s-", "'A5s-'")],
)
def test_hands_below_six_are_refused(text, named):
    with pytest.raises(InputError, match=f"{named} is not in the deck"):
        read_range(text, SHORT)


@given(st.integers(0, 2**32), st.sampled_from([0.01, 0.5, 1]))
def test_short_deck_text_parses_back(seed, share):
    weights = IN_DECK * np.where(np.random.default_rng(seed).random(1326) < share, 1, 0.5)
    hands = Range.from_weights(weights, game="shortdeck")
    assert Range.parse(str(hands), game="shortdeck") == hands != Range.from_weights(weights)


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        *[(text, "omaha or") for text in ["AsKsQdJd", "QQ,AA**", "AAxx", "AAKKds", "As Ks Qd Jd"]],
        ("AsKsQdJd10c", "omaha5 or"),
        ("AA****", "omaha6"),
    ],
)
def test_an_omaha_hand_names_its_game(text, fits):
    with pytest.raises(InputError, match=f"would fit the game {fits}"):
        read_range(text)


@pytest.mark.parametrize("name", ["shortdeck", "shortdeck-trips"])
def test_short_deck_orderings_follow_exact_equity(name):
    order = stored(GAMES[name]).tolist()
    assert len(set(order)) == 81
    hands = [next(iter(read_range(text).combos())) for text in order[::8]]
    results = [calculate([hand, "random"], game=name, method="exact") for hand in hands]
    equities = [result.players[0].equity for result in results]
    assert equities == sorted(equities, reverse=True)


@pytest.mark.parametrize("name", orderings.DEALS)
def test_omaha_orderings_follow_sampled_equity(name):
    game = GAMES[name]
    masks, sizes = every_class(game.hole_cards)
    assert sizes.sum() == comb(52, game.hole_cards)
    sample = np.random.default_rng(1).choice(len(masks), 40)
    equities = orderings.sampled_equities(masks[sample].tolist(), game)
    places = stored(game)[sample]
    assert places[np.lexsort((places, -equities))].tolist() == sorted(places)

    top = read_range("30%", game)
    assert top.ordering == NAME
    assert len(top) / sizes.sum() == pytest.approx(0.3, abs=1e-4)
    best, worst = (mask_text(int(masks[sample[at]])) for at in (places.argmin(), places.argmax()))
    assert len(read_range(f"30%:({best},{worst})", game)) == 1
    assert len(read_range(f"{best}:(30%)", game)) == 1


def test_omaha_bands_are_whole_classes():
    def read(text):
        return read_range(text, GAMES["omaha"])

    assert read("5%-10%") == read("10%!5%")
    assert read("0.0000001%") == read("0.0000001%:AA")
    assert len(read("50%,50%-100%")) == 270_725
    hands = read("3%").combos()
    assert read(",".join(hands).translate(str.maketrans("cdhs", "dhsc"))) == read("3%")
