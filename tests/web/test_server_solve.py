"""The solver's route."""

from contextlib import closing

import pytest

from equity.solver import Question
from equity.web import solutions
from tests.solver.spots import RIVER, TURN, solve
from tests.web import JSON, until


def test_it_gives_the_librarys_node(api):
    more = {"rake": "5%", "locks": [["", "AA", {"check": 1}]]}
    reply = api.post("/api/solve", TURN | more | {"line": "check, bet, call, Ah"})
    assert reply.json() == solve(TURN | more).to_dict("check, bet, call, Ah")


@pytest.mark.parametrize(
    ("more", "field"),
    [
        ({"line": "bet 1"}, "line"),
        ({"bets": {"river": {"ip": {"oop": []}}}}, "bets"),
        ({"oop": "QsQh"}, "oop"),
        ({"board": {"Qs": 1}}, "board"),
        ({"locks": 3}, "locks"),
        ({"stack": None}, "stack"),
    ],
)
def test_a_refusal_names_its_field(api, more, field):
    assert api.post("/api/solve", RIVER | more).refusal()[::2] == (422, field)


def test_a_solve_shows_its_progress_and_ends_with_its_connection(api):
    spot = TURN | {"oop": "random", "ip": "random", "accuracy": 0, "max_iterations": 100_000}
    with closing(api.begin("/api/solve", spot, JSON | {"X-Question": "long"})):
        until(lambda: api.get("/api/status").json()["progress"].get("long"))
    until(lambda: not api.get("/api/status").json()["progress"])


def test_a_few_solutions_are_kept_while_their_ranges_mean_the_same(monkeypatch, ranges_folder, run):
    solved, real = [], Question.solve
    monkeypatch.setattr(Question, "solve", lambda *given: solved.append(1) or real(*given))
    monkeypatch.setattr(solutions, "MAX_KEPT", 2)
    kept = solutions.Solutions()

    def ask(line="", **more):
        kept.answer(RIVER | {"oop": "@mine", "threads": 1, "line": line} | more, None)
        return len(solved)

    run("ranges save mine AA,65s")
    assert [ask(), ask("check"), ask(pot=5), ask(), ask(pot=6), ask(), ask(pot=5)] == [
        1,
        1,
        2,
        2,
        3,
        3,
        4,
    ]
    run("ranges save mine AA,54s")
    assert ask() == 5
    monkeypatch.setattr(solutions, "MAX_BYTES", 1)
    assert [ask(pot=7), ask(pot=7), ask()] == [6, 6, 7]
