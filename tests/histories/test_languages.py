"""PokerStars in other languages than English."""

import pytest

from tests.histories import test_pokerstars as stars
from tests.review.starslike import edited
from tests.review.support import only_hand, reason, review_text

SPANISH = """\
Historial que pidió Ann

*********** n. 1 **************
Mano n.º 71 de Zoom de PokerStars: ~Hold'em No Limit (1~€/2~€) - 03-02-2026 14:05:06 CET \
[03-02-2026 8:05:06 ET]
Mesa "Heron" 6-max El asiento n.º 1 es el botón
Asiento 1: Ann (100~€ en fichas)
Asiento 2: Bob (60~€ en fichas)
Asiento 3: Cat (80~€ en fichas) está ausente
Bob: pone la ciega pequeña 1~€
Cat: pone la ciega grande 2~€
*** CARTAS DE MANO ***
Repartidas a Ann [As Ks]
Dee7 se une a la mesa en el asiento n.º 4
Ann: sube 98~€ a 100~€ y está all-in
Bob: iguala 59~€ y está all-in
Cat dijo, "se retira, 5 € [Ah]"
Cat: se retira
La apuesta no igualada (40~€) ha sido devuelta a Ann
*** FLOP *** [Kd 7c 2h]
*** TURN *** [Kd 7c 2h] [9s]
*** RIVER *** [Kd 7c 2h 9s] [3d]
*** SHOW DOWN ***
Ann: muestra [As Ks] (pareja de reyes)
Ann se lleva 119.50~€ del bote principal
*** RESUMEN ***
Bote total 122~€ | Comisión 2.50~€
Comunitarias [Kd 7c 2h 9s 3d]
Asiento 2: Bob (ciega pequeña) muestra [Qh Qd] y perdió con pareja de damas
""".replace("~", "\xa0")


@pytest.mark.parametrize("space", ["\xa0", " "])
def test_spanish_is_read_as_english_is(space):
    english = edited(
        stars.ALL_IN.replace("$", "€").replace(" USD", ""),
        *("Ann: raises €4 to €6", "Ann: raises €98 to €100 and is all-in"),
        *("raises €54 to €60", "calls €59", "Ann: calls €54", "Uncalled bet (€40) returned to Ann"),
    )
    found, expected = only_hand(SPANISH.replace("\xa0", space)), only_hand(english)
    assert found.net == stars.NET
    assert found.to_dict() | {"file": ""} == expected.to_dict() | {"file": ""}


@pytest.mark.parametrize("name", ["pasa", "se retira", "a", "sube 1 a 2", "Bote  grande"])
def test_a_name_is_not_translated(name):
    hand = only_hand(SPANISH.replace("Ann", name))
    assert (hand.hero, hand.net[name]) == (name, stars.NET["Ann"])


def test_a_spanish_tournament():
    title = "PokerStars: Torneo n.º 55, 4 €+5 €+1 € EUR Hold'em No Limit - Nivel II (1/2)"
    text = SPANISH.replace("\xa0€", "").replace("119.50", "122").replace("2.50", "0")
    text = edited(text, "Zoom de PokerStars: \xa0Hold'em No Limit (1/2)", title)
    hand = only_hand(edited(text, "*** RESUMEN", "Ann obtiene 2.50 € por Bob\n*** RESUMEN"))
    assert (
        hand.tournament_id,
        hand.settled.table.knockout,
        hand.settled.table.seats,
        hand.hero_net,
    ) == ("55", True, 6, 62)


def test_an_amount_in_unknown_words_loses_a_cash_hand():
    text = edited(SPANISH, "*** RESUMEN", "Bob cobra 30 €\n*** RESUMEN")
    (skipped,) = review_text(text).skipped
    assert (skipped.id, skipped.reason) == ("71", "cannot read the line 'Bob cobra 30 €'")


@pytest.mark.parametrize(
    ("header", "seat", "language"),
    [
        ("PokerStars Hand Nr. 71", "Platz", "German"),
        ("Раздача PokerStars №71", "Место", "Russian"),
        ("PokerStars Hand #71", "Stoel", "Dutch"),
        ("PokerStars-käsi 71", "Paikka", "another language"),
    ],
)
def test_a_language_that_is_not_read_is_named(header, seat, language):
    text = edited(stars.STEAL, "PokerStars Hand #71", header, "Seat ", f"{seat} ")
    assert f"PokerStars in {language}, and only English and Spanish" in reason(text)
