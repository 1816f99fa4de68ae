"""PokerStars in other languages than English."""

import re
from decimal import Decimal
from unicodedata import normalize

import pytest

from tests.histories import test_pokerstars as stars
from tests.review.starslike import edited
from tests.review.support import (
    assert_damage_is_skipped_or_harmless,
    only_hand,
    reason,
    review_text,
)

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
PORTUGUESE = """\
*********** # 1 **************
Mão PokerStars #71:  Hold'em No Limit ($ 1/$ 2 USD) - 2026/02/03 8:05:06 ET
Mesa 'Heron' 6-max Lugar #1 é o botão
Lugar 1: Ann ($ 100 em fichas)
Lugar 2: Bob ($ 60 em fichas)
Lugar 3: Cat ($ 80 em fichas) está ausente
Bob: paga o small blind $ 1
Cat: paga o big blind $ 2
*** CARTAS DA MÃO ***
Ann recebe [As Ks]
Ann: aumenta $ 98 para $ 100 e está all-in
Bob: iguala $ 59 e está all-in
Cat disse, "desiste, $ 5 [Ah]"
Cat: desiste
Aposta não-igualada ($ 40) voltou para Ann
*** FLOP *** [Kd 7c 2h]
*** TURN *** [Kd 7c 2h] [9s]
*** RIVER *** [Kd 7c 2h 9s] [3d]
*** SHOW DOWN ***
Ann: mostra [As Ks] (par de Reis)
Ann recebeu $ 119.50 do pote principal
*** SUMÁRIO ***
Total pote $ 122 | comissão $ 2.50
Mesa [Kd 7c 2h 9s 3d]
Lugar 1: Ann (Botão) mostrou [As Ks] e ganhou ($ 119.50) com par de Reis
Lugar 2: Bob (small blind) escondeu [Qh Qd]
"""
RUSSIAN = """\
*********** №1 **************
Раздача PokerStars №71:  Холдем Безлимитный ($1/$2 USD) - 03.02.2026 15:05:06 EET \
[03.02.2026 8:05:06 ВВ]
Стол 'Heron' 6-max Баттон на месте №1
Место 1: Ann ($100 фишек)
Место 2: Bob ($60 фишек)
Место 3: Cat ($80 фишек) пропускает игру
Bob: ставит малый блайнд $1
Cat: ставит большой блайнд $2
*** ЗАКРЫТЫЕ КАРТЫ ***
Карты Ann [As Ks]
Ann: делает рейз $98 $100 и олл-ин
Bob: делает колл $59 и олл-ин
Cat сказал, "делает фолд, $5 [Ah]"
Cat: делает фолд
Неуравненная ставка ($40) возвращается игроку Ann
*** ФЛОП *** [Kd 7c 2h]
*** ТЕРН *** [Kd 7c 2h] [9s]
*** РИВЕР *** [Kd 7c 2h 9s] [3d]
*** ВСКРЫТИЕ КАРТ ***
Ann: открывает [As Ks] (пару [короли])
Ann получил $119.50 ( банк)
*** ИТОГ ***
Общий банк $122 | Доля $2.50
Борд [Kd 7c 2h 9s 3d]
Место 1: Ann (баттон) открыл [As Ks] и выиграл ($119.50) , собрав пару [короли]
Место 2: Bob (малый блайнд) сбросил [Qh Qd]
"""
ENGLISH = edited(
    stars.ALL_IN,
    *("Ann: raises $4 to $6", "Ann: raises $98 to $100 and is all-in"),
    *("raises $54 to $60", "calls $59", "Ann: calls $54", "Uncalled bet ($40) returned to Ann"),
)
each_language = pytest.mark.parametrize("text", [PORTUGUESE, RUSSIAN], ids=["pt", "ru"])


def whole(text):
    return only_hand(text).to_dict() | {"file": ""}


@each_language
def test_a_hand_is_read_as_in_english(text):
    assert whole(text) == whole(normalize("NFD", text)) == whole(ENGLISH)


@pytest.mark.parametrize("name", ["paga", "recebe", "Mesa", "делает чек", "$ 5 | 6"])
@each_language
def test_a_name_may_be_a_phrase(text, name):
    text, english = (one.replace("Ann", name).replace("Bob", "Bob12") for one in (text, ENGLISH))
    assert whole(text) == whole(english)


@pytest.mark.slow
@each_language
def test_a_damaged_hand_is_skipped_or_right(text):
    assert_damage_is_skipped_or_harmless(text)


@pytest.mark.parametrize(
    ("text", "title", "head"),
    [
        (PORTUGUESE, r"Torneio #55, $ 4+$ 5+$ 1 USD \1 - Nível II (", "recompensa de $ 7.50"),
        (RUSSIAN, r"Турнир №55, $4+$5+$1 USD \1 - Уровень II (", "$7.50 баунти"),
    ],
    ids=["pt", "ru"],
)
def test_a_tournament_with_bounties_in_any_words(text, title, head):
    text = re.sub(r"\$ ?", "", edited(text, "119.50", "122", "2.50", "0", " USD", ""))
    text = re.sub(r"(fichas|фишек)\)", rf"\1, {head})", re.sub(r"(?<=71: ) (.*?) \(", title, text))
    hand = only_hand(text)
    assert (hand.tournament_id, hand.hero_net, hand.big_blind) == ("55", 62, 2)
    assert hand.settled.table.buy_in == ("USD", (4, 5, 1))
    assert hand.settled.heads == (Decimal("7.50"),) * 3


def test_a_cash_out_is_told_by_its_fee():
    text = edited(RUSSIAN, "*** ИТОГ", "Bob забирает $50.20 | Комиссия $0.51\n*** ИТОГ")
    assert only_hand(text).net == stars.NET | {"Bob": Decimal("-9.80")}
    assert "cannot read the line" in reason(edited(text, " | Комиссия $0.51", ""))


@pytest.mark.parametrize("space", ["\xa0", " "])
def test_spanish_is_read_as_english_is(space):
    english = ENGLISH.replace("$", "€").replace(" USD", "")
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
        ("Main PokerStars n°71", "Siège", "French"),
        ("PokerStars Hand #71", "Stoel", "Dutch"),
        ("PokerStars-käsi 71", "Paikka", "another language"),
    ],
)
def test_a_language_that_is_not_read_is_named(header, seat, language):
    text = edited(stars.STEAL, "PokerStars Hand #71", header, "Seat ", f"{seat} ")
    assert f"PokerStars in {language}, and only English, Spanish, Port" in reason(text)
