"""Bad input is a 4xx that names the cause and the field, and the terminal stays quiet."""

import json
import socket
from contextlib import closing

import pytest

import equity
from equity.web.forms import (
    CalculateForm,
    DrawForm,
    IcmForm,
    OddsForm,
    PushFoldForm,
    RangeForm,
    ShoveForm,
    StudyForm,
)
from equity.web.guard import MAX_BODY, MAX_UPLOAD
from tests.web import FORM, JSON, read

SPOT = {"players": ["AhKh", "QsQd"], "board": "Kc7h2s", "pot": 100, "call": 50}
FIELD = {"stacks": [500, 300, 200], "prizes": [65, 35]}
SHOVE = {"hand": "AhKh", "range": "QQ+", "calls": "KK+", "pot": 100, "risk": 50} | FIELD
NEVER_RIGHT = [True, -1, 10**400, float("nan"), float("inf"), "<b>\0", "\ud800", [[{"a": 1}]]]


@pytest.mark.parametrize(
    ("path", "job", "form", "good"),
    [
        ("/api/calculate", equity.calculate, CalculateForm, SPOT | FIELD),
        ("/api/study", equity.study_spot, StudyForm, SPOT),
        ("/api/draw", equity.draw_odds, DrawForm, {"desired": 4}),
        ("/api/odds", equity.pot_odds, OddsForm, {"pot": 100, "call": 50, "equity": 0.4} | FIELD),
        ("/api/icm", equity.icm, IcmForm, FIELD),
        ("/api/shove", equity.shove, ShoveForm, SHOVE),
        ("/api/pushfold", equity.pushfold, PushFoldForm, FIELD),
    ],
)
def test_every_argument_is_refused_in_the_librarys_words(api, path, job, form, good):
    for field in form.model_fields:
        for value in ["no", *NEVER_RIGHT[1:]] if field == "all_combos" else NEVER_RIGHT:
            with pytest.raises(equity.InputError) as error:
                job(**good | {field: value})
            assert api.post(path, good | {field: value}).refusal() == (422, str(error.value), field)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        *[({"players": ["AA", value]}, "players.1") for value in [*NEVER_RIGHT, None, "", "KK+x"]],
        ({"players": ["AA"] * 1000}, "players"),
        ({"players": ["AA"] * 3}, "players"),
        ({"players": ["AhKh", "AhQd"]}, "players.1"),
        ({"players": ["AhKh", "AA," * 100_000]}, "players.1"),
        ({"board": "Ah2c3c"}, "board"),
        ({"board": {"2c": 1, "3c": 1, "4c": 1}}, "board"),
        ({"players": ["AA", {"2c": 1, "3c": 0}]}, "players.1"),
        ({"players": {"AA": 1, "KK": 1}}, "players"),
        ({"players": ["AAKK," * 30 + "AAQQ", "AAKK," * 30 + "?"], "game": "omaha"}, "players.1"),
        ({"trials": {}}, "trials"),
        ({"dead": "Kc"}, "dead"),
        ({"call": None}, "call"),
        ({"players": ["random"] * 6, "method": "exact"}, "method"),
    ],
)
def test_the_field_at_fault(api, change, field):
    status, message, found = api.post("/api/calculate", SPOT | change).refusal()
    assert (status, found) == (422, field)
    assert len(message) < 300


@pytest.mark.parametrize(
    ("path", "arguments", "field"),
    [
        ("shove", SHOVE | {"hand": {"Ah": 1, "Kh": 0}}, "hand"),
        ("shove", SHOVE | {"board": {"2c": 1, "3c": 1, "4c": 1}}, "board"),
        ("shove", SHOVE | {"range": "AhQd"}, "range"),
        ("shove", SHOVE | {"risk": 501}, "risk"),
        ("icm", FIELD | {"stacks": {"500": 1}}, "stacks"),
        ("icm", FIELD | {"prizes": [65, None]}, "prizes"),
        ("pushfold", {"stacks": [10, 10], "blinds": None}, "blinds"),
        ("study", SPOT | {"stacks": [500, 300]}, "stacks"),
    ],
)
def test_the_field_at_fault_in_a_tournament(api, path, arguments, field):
    assert api.post(f"/api/{path}", arguments).refusal()[::2] == (422, field)


def test_a_field_too_large_to_price_without_a_stop(api):
    field = {"stacks": [500] * 2000, "prizes": list(range(501, 0, -1))}
    for path, arguments in ("calculate", SPOT), ("odds", {"pot": 9, "call": 5}), ("shove", SHOVE):
        status, message, found = api.post(f"/api/{path}", arguments | field).refusal()
        assert (status, found) == (422, "prizes")
        assert message.startswith("2,000 stacks with 501 different prizes are too many")


def test_the_fields_of_a_range(api):
    cases = [(field, value) for field in RangeForm.model_fields for value in NEVER_RIGHT]
    for field, value in [*cases, ("paint", ["AKx"]), ("paint", [""]), ("weight", 1e-99)]:
        assert api.post("/api/range", {field: value}).refusal()[::2] == (422, field), value
    assert api.post("/api/range", {"game": "omaha", "paint": ["AA"]}).refusal()[2] == "paint"


@pytest.mark.parametrize(
    ("body", "status", "cause", "field"),
    [
        (b"", 400, "not JSON", None),
        (b'{"players": ["AA", ', 400, "line 1 column", None),
        (b'{"players": "\xe9"}', 400, "can't decode", None),
        pytest.param(b"[" * 1_000_000, 400, "nested too deeply", None, id="deep"),
        pytest.param(b'{"seed": %s}' % (b"9" * 5000), 422, "too long", None, id="long"),
        (b"null", 422, "must be a JSON object", None),
        (b'["AA", "KK"]', 422, "must be a JSON object", None),
        (b"{}", 422, "'players' is missing", "players"),
        (b'{"player": ["AA", "KK"]}', 422, "unknown argument 'player'", "player"),
        (b'{"players": ["AA", "KK"], "progress": 1}', 422, "unknown argument", "progress"),
        (b'{"players": ["AA", "KK"], "\\ud800": 1}', 422, "unicode", None),
        (b'{"board": "", "board": "2c3c4c"}', 422, "'board' is given twice", "board"),
    ],
)
def test_a_bad_body(api, body, status, cause, field):
    found = api.post("/api/calculate", body).refusal()
    assert found[::2] == (status, field)
    assert cause in found[1]


def test_nesting_near_the_depth_that_python_can_read(api):
    for depth in [*range(900, 1010), 1400, 5000, 9900]:
        nest = "[" * depth + "]" * depth
        for path, body in ("calculate", '{"players": [%s, 1]}'), ("range", '{"game": %s}'):
            assert api.post(f"/api/{path}", body % nest).status in (400, 422)
        assert api.post("/api/draw", nest).status in (400, 422)


@pytest.mark.parametrize("kind", [None, "text/plain", "application/x-www-form-urlencoded"])
def test_json_must_be_called_json(api, kind):
    reply = api.post("/api/calculate", SPOT, {"Content-Type": kind} if kind else {})
    assert reply.refusal()[:2] == (415, "send JSON, with the header Content-Type: application/json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it(api, encoding):
    headers = {"Content-Type": "Application/JSON; charset=utf-8"}
    assert api.post("/api/calculate", json.dumps(SPOT).encode(encoding), headers).status == 200


@pytest.mark.parametrize("folder", ["/static/", "/static/tabs/study/", "/lib/", "/reports/", "/"])
def test_no_other_file_is_served(api, folder):
    odd = ["../app.py", "..%2fapp.py", "%2e%2e/app.py", "..%5capp.py", "%00", "%ff", "%ed%a0%80"]
    odd += ["../../../app.py", "..%2f..%2f..%2fapp.py", "core"]
    for name in [*odd, "__init__.py", "index.html/x", "x" * 5000, "docs", f"/{__file__}"]:
        assert api.get(folder + name.replace(" ", "%20")).refusal()[0] == 404


def test_the_wrong_method(api):
    reply = api.get("/api/calculate")
    assert (reply.refusal()[0], reply.headers["Allow"]) == (405, "POST")


def test_what_is_not_http(api):
    with socket.create_connection(("127.0.0.1", api.port)) as raw:
        raw.sendall(b"\x16\x03\x01 as a browser sends for https\r\n\r\n")
        assert raw.recv(12) == b"HTTP/1.1 400"
    assert api.get("/static/x", {"Connection": "Upgrade", "Upgrade": "websocket"}).status == 404


@pytest.mark.parametrize(
    "host", ["", "poker.example", "localhost.example", "127.0.0.1.example:80", "localhost:1@a.test"]
)
def test_a_foreign_host(api, host):
    for path in "/", "/static/index.html", "/openapi.json":
        assert api.get(path, {"Host": host}).refusal()[0] == 403
    own_page = JSON | {"Host": host, "Origin": f"http://{host}"}
    assert api.post("/api/calculate", SPOT, own_page).status == 403


def test_only_the_pages_own_origin(api):
    foreign = ["null", "", "http://poker.example", "http://127.0.0.1:1", f"{api.address}.example"]
    for origin in foreign:
        for method in "POST", "OPTIONS":
            reply = api.post("/api/calculate", SPOT, JSON | {"Origin": origin}, method)
            assert reply.refusal()[0] == 403
    for host in f"127.0.0.1:{api.port}", f"localhost:{api.port}":
        own_page = JSON | {"Host": host, "Origin": f"http://{host}"}
        assert api.post("/api/calculate", SPOT, own_page).status == 200


@pytest.mark.parametrize("chunked", [False, True])
def test_the_size_of_a_body(api, chunked):
    for size, status in (MAX_BODY, 200), (MAX_BODY + 1, 413), (3 * MAX_BODY, 413):
        body = json.dumps(SPOT).encode().ljust(size)
        assert api.post("/api/calculate", iter([body]) if chunked else body).status == status


def test_the_size_of_an_upload(api):
    refusal = 413, "the request is larger than 128,000,000 bytes", None
    headers = FORM | {"Content-Length": str(MAX_UPLOAD + 1)}
    with closing(api.begin("/api/review", None, headers)) as connection:
        assert read(connection).refusal() == refusal  # before any of it is sent
    start = b'---next-part-\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\n'
    chunks = iter([start, *[bytes(MAX_UPLOAD // 100)] * 100])
    assert api.post("/api/review", chunks, FORM).refusal() == refusal
