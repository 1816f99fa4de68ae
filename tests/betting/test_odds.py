"""Pot odds: the price of a call, and the verdict on it."""

from decimal import Decimal
from math import inf, nan

import pytest

from equity import InputError, break_even, calculate, pot_odds


@pytest.mark.parametrize(
    ("pot", "call", "needed", "odds"),
    [(100, 50, 1 / 3, 2), ("1.5", Decimal("0.5"), 1 / 4, 3), (100, 0, 0, None), (0, 10, 1, 0)],
)
def test_the_price(pot, call, needed, odds):
    price = pot_odds(pot, call)
    assert break_even(pot=pot, call=call) == price.break_even == pytest.approx(needed)
    assert (price.odds, price.call_ev, price.verdict) == (odds, None, None)


@pytest.mark.parametrize(
    ("equity", "std_error", "call_ev", "verdict"),
    [
        (0.4, 0, 10, "call"),
        (0.3, 0, -5, "fold"),
        (1, 0, 100, "call"),
        (0, 0, -50, "fold"),
        (1 - 2 / 3, 0, 0, "close"),
        (0.34, 0.003, 1, "call"),
        (0.34, 0.004, 1, "close"),
        (0.33, 0.002, -0.5, "close"),
    ],
)
def test_the_verdict(equity, std_error, call_ev, verdict):
    price = pot_odds(100, 50, equity, std_error=std_error)
    assert (price.call_ev, price.verdict) == (pytest.approx(call_ev), verdict)


def test_a_call_is_judged_by_equity_and_not_by_wins():
    result = calculate(["2c3d", "4c5d"], "AsKsQsJsTs", pot=100, call=50)
    assert result.players[0].win == 0
    assert (result.break_even, result.call_ev, result.verdict) == (1 / 3, 25, "call")


def test_the_call_is_the_first_players():
    result = calculate(["QsQd", "AhKh"], "Kc7h2s", pot=100, call=50)
    assert (result.call_ev, result.verdict) == (pytest.approx(79 / 990 * 150 - 50), "fold")


def test_a_sample_within_its_error_of_the_price_is_too_close_to_tell():
    spot = {"players": ["random"] * 3, "trials": 1000, "seed": 1}
    hero = calculate(**spot).players[0]
    needed = hero.equity - hero.std_error
    assert calculate(**spot, pot=1 - needed, call=needed).verdict == "close"


def test_without_a_price_there_is_no_verdict():
    result = calculate(["AhKh", "QsQd"], "Kc7h2s")
    assert (result.break_even, result.call_ev, result.verdict) == (None, None, None)


@pytest.mark.parametrize(
    ("price", "texts"),
    [
        ((100, 50, 0.4), ["100", "50", "10"]),
        ((0.2, 0.1, 1 / 3), ["0.2", "0.1", "0"]),
        ((1e17, 1e-7, 0), ["100000000000000000", "0.0000001", "-0.0000001"]),
    ],
)
def test_money_in_json_is_plain_decimal_text(price, texts):
    fields = pot_odds(*price).to_dict()
    assert [fields["pot"], fields["call"], fields["call_ev"]] == texts


@pytest.mark.parametrize("name", ["pot", "call", "equity"])
@pytest.mark.parametrize("bad", [-1, nan, inf, "nan", Decimal("sNaN"), "lots", True, [1], 1e300])
def test_bad_numbers(name, bad):
    with pytest.raises(InputError, match=name):
        pot_odds(**{"pot": 100, "call": 50, "equity": 0.4, name: bad})


@pytest.mark.parametrize(("price", "cause"), [((0, 0), "both 0"), ((100, 50, 40), "fraction")])
def test_prices_that_make_no_sense(price, cause):
    with pytest.raises(InputError, match=cause):
        pot_odds(*price)
