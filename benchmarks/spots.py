"""The ranges that the manual names by letter, and other parts of several benchmarks' questions."""

A = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,ATo+,KJo+"
B = "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,96s+,86s+,75s+,65s,54s,A2o+,K9o+,Q9o+,J9o+,T9o"
C = "77+,ATs+,KQs,AJo+"
D = "22+,A2s+,KQo"
FLOP = "Kc7h2s"
FINAL_TABLE = [30, 20, 14, 10, 8, 6, 5, 4, 3]

_LETTERS = {A: "A", B: "B", C: "C", D: "D"}


def named(players: list[str]) -> str:
    return ", ".join(_LETTERS.get(text, text) for text in players)
