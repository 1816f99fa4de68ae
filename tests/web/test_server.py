"""The routes give the library's answers, and the OpenAPI description says what they take."""

import inspect
import json

import pytest
from fastapi.openapi.models import OpenAPI

import equity
from tests.solver.spots import RIVER, TURN
from tests.support import ROOT, TIGHT, WIDE

pytestmark = pytest.mark.filterwarnings("ignore::equity.RangeWarning")

FLOP = {"players": ["AhKh", "QsQd"], "board": "Kc7h2s"}
SPOTS = [
    FLOP,
    {"players": [["Ah", "K♥"], [43, 41]], "board": ["Kc", 22, "2s"], "dead": None},
    {"players": [WIDE, TIGHT], "board": "Kc7h2s9d", "dead": "3c", "method": "exact", "threads": 1},
    FLOP | {"method": "monte-carlo", "trials": 1e4, "seed": 2**64 - 1},
    {"players": [WIDE, "15%", "random"], "target_error": 0.01, "seed": 1, "pot": 100, "call": 50},
    FLOP | {"players": ["AhKh", "QQ,QQ:0.5"], "pot": "12.50", "call": 0.1},
    {"players": ["AhKh", "QQ"], "board": "Kc7h6s", "game": "shortdeck"},
    {"players": ["As2sKdQd", "Ah3h4c9c"], "board": "5c7h8sJd", "game": "omaha-hilo"},
    {"players": ["AAKK,QQJJ," * 20 + "AKs", "2s2d3h3c"], "board": "5c7h8sJd9d", "game": "omaha"},
]
WIDE_OMAHA = {"players": ["7%", "AAKK"], "board": "5c7h8sJd9d", "game": "omaha"}
DRAWS = [
    {"desired": 9, "seen": 5, "draw": 2},
    {"desired": 0},
    {"deck": 60, "desired": [4, 8], "seen": 7, "seen_desired": [1, 0], "hits": [1, 2], "up_to": 9},
]
FIELD = {"stacks": [2500, 0, "3800"], "prizes": [65, 35], "bounty": 5}
PRICE = {"pot": 2700, "call": 2000}
SHOVE = {"hand": "Ah5h", "range": "25%", "calls": "88+,AJ+", "pot": 4.5, "risk": "19"}
SHOVES = [SHOVE, SHOVE | FIELD | {"hand": "AK,77", "calls": "QQ,QQ:0.5", "stacks": [19, 19, 30]}]
JOBS = {
    "/api/calculate": (equity.calculate, [*SPOTS, FLOP | PRICE | FIELD]),
    "/api/study": (equity.study_spot, [*SPOTS, WIDE_OMAHA | {"all_combos": True}]),
    "/api/draw": (equity.draw_odds, DRAWS),
    "/api/odds": (equity.pot_odds, [PRICE, PRICE | FIELD | {"equity": 0.45, "tie": 0.02}]),
    "/api/icm": (equity.icm, [{"stacks": [9, 0, 0], "prizes": [5, 3, 2, 1], "before": [4, 3, 2]}]),
    "/api/shove": (equity.shove, SHOVES),
    "/api/pushfold": (equity.pushfold, [{"stacks": [8, 9, 7], "ante": 0.1, "prizes": [2, 1]}]),
    "/api/solve": (equity.solve, [RIVER, TURN | {"rake": "5%", "locks": [["", "AA", "check"]]}]),
}
KINDS = {"string": [str], "integer": [int], "number": [int, float], "null": [type(None)]}
KINDS["boolean"] = [bool]


def fits(value, schema, schemas):
    """Stricter than JSON Schema, in that every key must be described."""
    if "$ref" in schema:
        return fits(value, schemas[schema["$ref"].rpartition("/")[2]], schemas)
    if "anyOf" in schema:
        return any(fits(value, choice, schemas) for choice in schema["anyOf"])
    if schema["type"] == "array":
        return type(value) is list and all(fits(item, schema["items"], schemas) for item in value)
    if schema["type"] == "object":
        if type(value) is not dict:
            return False
        named = schema.get("properties") or dict.fromkeys(value, schema["additionalProperties"])
        return set(schema.get("required", ())) <= set(value) <= set(named) and all(
            fits(item, named[name], schemas) for name, item in value.items()
        )
    return type(value) in KINDS[schema["type"]] or (schema["type"] == "integer" and value == 1e4)


@pytest.fixture(scope="module")
def described(running):
    return running.get("/openapi.json").json()


def schema_of(part):
    return part["content"]["application/json"]["schema"]


@pytest.mark.parametrize(
    ("path", "arguments"), [(path, case) for path, (_, cases) in JOBS.items() for case in cases]
)
def test_the_answer_is_the_librarys_and_is_as_described(api, described, path, arguments):
    reply = api.post(path, arguments)
    assert reply.status == 200
    assert reply.json() == json.loads(json.dumps(JOBS[path][0](**arguments).to_dict()))
    route, schemas = described["paths"][path]["post"], described["components"]["schemas"]
    assert fits(arguments, schema_of(route["requestBody"]), schemas)
    assert fits(reply.json(), schema_of(route["responses"]["200"]), schemas)


@pytest.mark.parametrize("path", JOBS)
def test_the_description_has_the_librarys_arguments(api, described, path):
    OpenAPI.model_validate(described)
    assert list(described["paths"]) == list(JOBS)
    route, schemas = described["paths"][path]["post"], described["components"]["schemas"]
    form = schemas[schema_of(route["requestBody"])["$ref"].rpartition("/")[2]]
    wanted = inspect.signature(JOBS[path][0]).parameters
    defaults = {
        name: None if one.default is one.empty else json.loads(json.dumps(one.default))
        for name, one in wanted.items()
        if name != "progress"
    } | ({"line": ""} if path == "/api/solve" else {})
    assert {name: one.get("default") for name, one in form["properties"].items()} == defaults
    example = {name: form["properties"][name]["examples"][0] for name in form["required"]}
    assert api.post(path, example).status == 200
    assert list(route["responses"]) == ["200", "4XX"]
    assert fits(api.post(path, {}).json(), schema_of(route["responses"]["4XX"]), schemas)


def test_a_known_answer(api):
    assert api.post("/api/calculate", FLOP).json()["players"][0]["equity"] == 911 / 990


def test_known_answers_of_a_tournament(api):
    worth = api.post("/api/icm", {"stacks": [5000, 3000, 2000], "prizes": [50, 30, 20]}).json()
    assert worth["values"] == pytest.approx([38.39, 32.75, 28.86], abs=0.005)
    solved = api.post("/api/pushfold", {"stacks": [10, 10]}).json()
    shares = solved["push_share"] + solved["call_share"][0]
    assert shares == pytest.approx([0.583, 0.374], abs=0.0005)


def test_a_drawn_seed_repeats_the_answer(api):
    spot = FLOP | {"method": "monte-carlo", "trials": 1000}
    first = api.post("/api/calculate", spot).json()
    assert api.post("/api/calculate", spot | {"seed": first["seed"]}).json() == first


@pytest.mark.parametrize(
    ("stroke", "text", "count", "weight"),
    [
        ({}, "", 0, 0),
        ({"text": "KK, AA"}, "KK+", 12, 12),
        ({"text": "QQ+", "paint": ["AKs"], "weight": 0.5}, "QQ+,AKs:0.5", 22, 20),
        ({"text": "QQ+", "paint": ["QQ"], "weight": 0}, "KK+", 12, 12),
        ({"text": "AhKh", "paint": ["AKs"], "weight": 0}, "", 0, 0),
    ],
)
def test_painting(api, stroke, text, count, weight):
    found = api.post("/api/range", stroke).json()
    assert (found["text"], len(found["combos"]), found["count"]) == (text, count, count)
    assert (found["weight"], found["share"]) == (weight, weight / 1326)


def test_a_wide_omaha_range_is_counted_and_not_listed(api):
    found = api.post("/api/range", {"text": "random", "game": "omaha6"}).json()
    assert (found["count"], found["share"], found["combos"]) == (20_358_520, 1, {})


def test_the_games(api):
    games = {game["name"]: game for game in api.get("/api/games").json()}
    for name, combos in ("holdem", 1326), ("shortdeck", 630):
        cells = [cell for row in games[name]["grid"] for cell in row]
        assert len({combo for cell in cells for combo in cell["combos"]}) == combos
    assert (games["omaha6"]["max_players"], games["omaha6"]["grid"]) == (7, None)


def test_the_page_and_its_files(api):
    static = ROOT / "equity/web/static"
    page = api.get("/")
    assert page.body == (static / "index.html").read_bytes()
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    for file in static.rglob("*.*"):
        assert api.get(f"/static/{file.relative_to(static).as_posix()}").body == file.read_bytes()
    for name, kind in ("theme.css", "css"), ("theme.js", "javascript"), ("plotly.js", "javascript"):
        assert api.get(f"/lib/{name}").headers.get_content_type() == f"text/{kind}"
