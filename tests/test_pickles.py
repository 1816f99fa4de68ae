"""Results survive pickling, even from a release in which they had fewer fields."""

import base64
import pickle
import zlib

import equity
from tests.support import ROOT

FIRST_RELEASE = """
eNplU09v0zAULyxturIJJPgARdqhO7Qk3YqmXdZDoZuQCtoYEoepchIvtprGwXY2dpgEh01C8m2PA3wqLhz4DHwJnpN064Qv
9u/3np9/74+/ON//rtSKZR7RTznXFz0RRQqM+07ot/Z0A5tf4QQ64+HH0nE8PKgOe7+PizUe1hbMnx92/RwPN6qoTkiSBGhg
nlXhJT3j9Bw3lScaTOOwwOUzk0vomDojKb57Aqxh1korjfaRW/JxTnlCAV17+jMGecgjMI7v7QxwU1yjqZWJGZVKE4nJOJrP
kXva9/ovu95W1/PbfX/X93Y9D40xscYGE0lE52CaYS4lTcMLMCvHRyMMpUUuU3RKNXwzqwGPp0HCUY9xIxryOUnwNKpON1ZI
D+NewSEKDASR6FhDllEpcNsvtnqIvIJLYJhMX70PQRlHkhkF9tw8qG6vpFSjS4d1kKx3vd6gMjQ/8CQhPPWtt/M/3wf24hZs
LYPtZTBAkJt1bNCUp1OlJcX3Jma1IugZArekle1G46h0uetDo7pk3EzS00RkKDoTGtiGcUmouUix+rFNuZ0JpVXbam0t1Fec
vyD67VPsgVrArftw+z4cVLAIXhyxh+WMwSS/huAKzKrtjypUoPzmqEJ3CbARe2UapVLsjQ0D7LUtqr8oKquzHdMKJCUzrAhN
Ybz3q5ptN6BaCxwwNsDHXBKjLKVh0zxhOB6Kx0xPF4rMmiRpTO/w4xIrHU2plELChB1MzHppnyocuZDa+tv/U7bCCbFct7k5
qcA5LxDBLs14ltEIf41pRXmW8JBoquBNzTTPiUx5GtsfZZ2vofcPzx95yQ==
"""
# AhKh against QsQd on Kc7h2s9d3c.
FIRST_STUDY = """
eNrtl11v0zAUhgtNt7bsAzEQjAmEEIKOjyIGYoILUBGikyoFKq6R5SZuT7Q0LrZDt4tJcMOV7zB/gl/HT+A4WeNsjDu03TRS1dfH
J+fYjvK8ylfv56/lSnbpNfY5jdR+W6o03G8LJtNYGV37aIfmh9n8ZvwD09LeiI6Z0QvA45CNMWHAqQiNbvaCbdiSL8KngdFeyCjG
Kpg3Zgo46hrbo4EtiFOxNL1z2pOMhcbXi5OY7jMhzSfTgoq+8CEbHu9bEzQZYWOvAz0wujqNEtN9/ftw8VUVMdOtHF56Id9LKaEh
VUiYEFyU0wI+HnBpDmZli3ypl7I5EgBNAoYZcKM0uZpPuppYYSmMpBLRIFURT+xeivy5mIu5OFvBdHMYJTQm+D6HxgKlAdEISGDh
5YjgTWgkStioqykneazIWVUgGCN8SCjZjZLy7XUkAMWyqhSrDeNUQinQHKYxroOnsoyslSFPxYlFV2ZFybFKqW4gBSWZRgrsluBu
MQX3ij1Ay0U3nbzv5AMnHzr5yMl2qeVld4zkJKY2Eran8mNFKK4Vo6Ow9HiqJLLfG4koS6x2erKM3+aYhizrkuG5rvgkfw7oEIs7
6D1RMnLuABvukdUkUMFcLVh38nqZ/TnZi8n0uxlItCdBp1nL5YDGMXYhufH4us5FyITt6+sG+s2/Dr6Q//Xg7fLg0my/V7TXl/3Q
wFWXfM3JdSfdlmHDHnx2WxGTcBOt7b07eLiF49vWvWYpczEXc3G2gsGdU+I7PD4lnsETF95C5jzD33MftpFR5/v9MqFeYqiRJsje
3ABe/Q196JRxfxL73hzlPLzFdu986Pqwc4oAZ/qiM8Ti00LXp1QkaCz2E0hXJ1xZZ7T2g//NgWB0l7AvLDG+rdH+A7T2T7w=
"""


def opened(stored):
    return pickle.loads(zlib.decompress(base64.b64decode(stored)))


def test_a_price_and_a_review_of_the_first_release_open():
    price, review = opened(FIRST_RELEASE)
    assert price == equity.pot_odds(100, 50, 0.4)
    found = review.to_dict()
    assert (found["totals"][0]["net"], found["tournaments"]) == ("-0.50", [])
    assert found["hands"][0]["decisions"][0]["break_even"] == 0.25


def test_a_study_of_the_first_release_opens():
    hero = opened(FIRST_STUDY).to_dict()["players"][0]
    assert (hero["equity"], hero["lows"]) == (1.0, {})
    top_pair = hero["made_hands"]["top_pair"]
    assert (top_pair["share"], top_pair["hands"], top_pair["parts"]) == (1.0, [], {})


def test_todays_results_come_back_whole():
    for result in (
        equity.icm([3, 1], [2, 1]),
        equity.pot_odds(9, 5, 0.5, stacks=[5, 0, 7], prizes=[2, 1]),
        equity.review_hands(ROOT / "examples" / "sit-and-go.txt"),
    ):
        assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
