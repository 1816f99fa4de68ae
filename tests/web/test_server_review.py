"""Uploaded hand histories."""

import io
import zipfile

import pytest

import equity
from equity.web.guard import MAX_UPLOAD
from equity.web.reports import MAX_KEPT
from equity.web.uploads import MAX_FILES
from tests.web import FORM, JSON, ROOT, Server, form

NIGHT = ROOT / "examples/night.txt"
HANDS = NIGHT.read_bytes()
ONE = [("one.txt", HANDS[: HANDS.index(b"PokerStars ", 20)])]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return data.getvalue()


def test_the_review_is_the_librarys(api):
    first = equity.review_hands(NIGHT).hands[0]
    villain = min(first.net.keys() - {first.hero})
    for fields in {}, {"hero": villain, "range": "QQ+"}:
        found = api.review([("night.txt", HANDS)], (fields or {"hero": "", "range": " "}).items())
        found, wanted = found.json(), equity.review_hands(NIGHT, **fields).to_dict()
        report = api.get(found["report"])
        assert {key: found[key] for key in wanted} == wanted | {"hands": len(wanted["hands"])}
        assert (report.status, report.headers.get_content_type()) == (200, "text/html")
    assert not list(api.temp.iterdir())


def test_a_warning_names_the_file_as_it_was_sent(api):
    found = api.review([("old.txt", ONE[0][1].replace(b"Villain1", b"Zo\xeb"))]).json()
    assert [warning[:19] for warning in found["warnings"]] == ["old.txt was read in"]


def test_a_name_is_only_shown(api, tmp_path):
    (kept := tmp_path / "night.txt").write_bytes(HANDS)
    names = [kept.as_posix(), "../up.txt", "<script>x</script>", "жé\0", "n" * 1000, "a", "a"]
    files = [(name, b"no hands") for name in names]
    found = api.review([*files, ("b.zip", zipped([("../../c.txt", "no hands")]))]).json()
    assert [one["file"] for one in found["skipped"]] == sorted({*names, "b.zip/../../c.txt"})
    assert (found["hands"], kept.read_bytes()) == (0, HANDS)
    assert not list(api.temp.iterdir())
    report = api.get(found["report"]).body
    assert b"<script>x" not in report
    assert str(api.temp) not in str(found)


def test_what_cannot_be_read_is_listed(api):
    files = [("empty", b""), ("cut.zip", zipped(ONE)[:50]), ("\udce9", bytes(range(256))), *ONE]
    found = api.review(files).json()
    assert (found["hands"], len(found["skipped"])) == (1, 3)


def test_what_the_system_leaves_in_a_folder_is_passed_over(api):
    litter = [(name, b"\0") for name in (".DS_Store", "._one.txt", "Thumbs.db")]
    found = api.review([*litter, *ONE]).json()
    assert (found["hands"], found["skipped"]) == (1, [])
    assert "no files" in api.review(litter).refusal()[1]


@pytest.mark.slow
def test_a_folder_of_thousands_of_files(api):
    found = api.review(ONE * 3000).json()
    assert (found["hands"], found["imported"]["duplicates"], found["skipped"]) == (1, 2999, [])


@pytest.mark.slow
def test_each_drop_adds_to_the_database_and_outlasts_the_server(api, tmp_path):
    other = [("one.txt", (ROOT / "examples/sit-and-go.txt").read_bytes())]
    first, second = (api.review(files).json() for files in (ONE, other))
    assert (first["hands"], second["hands"]) == (1, 1 + second["imported"]["added"])
    assert equity.Database().import_hands(NIGHT).added == 149  # while the server runs
    with Server(tmp_path) as restarted:
        assert restarted.review([], [("range", "")]).json()["hands"] == second["hands"] + 149
        assert restarted.get("/api/database").json()["path"] == str(equity.Database().path)


def test_a_fault_in_the_form_stores_nothing(api):
    assert api.review(ONE, [("range", "QQ+x")]).status == 422
    assert api.get("/api/database").json()["hands"] == 0


def test_the_forms_names_add_to_those_kept_unless_they_are_all(api):
    for fields, kept in [
        ([("hero", "Villain1")], ["Villain1"]),
        ([("hero", "Villain2")], ["Villain1", "Villain2"]),
        ([("hero", "Villain2"), ("names", "all")], ["Villain2"]),
    ]:
        assert api.review(ONE, fields).status == 200
        assert api.get("/api/database").json()["heroes"] == kept


def test_the_limits_hold_for_archives_too(api):
    many = [(str(number), b"") for number in range(MAX_FILES + 1)]
    half = zipped([("half", bytes(MAX_UPLOAD // 2 + 1))])
    assert api.review(many).refusal()[:2] == (
        400,
        "Too many files. Maximum number of files is 20000.",
    )
    for files in [("a.zip", zipped(many))], [("a.zip", half), ("b.zip", half)]:
        status, message, _ = api.review(files).refusal()
        assert status == 413
        assert "20,000 files" in message


@pytest.mark.parametrize(
    ("files", "fields", "cause", "field"),
    [
        ([], [("files", str(NIGHT))], "send files as files", "files"),
        (ONE, [("hero", "Nobody")], "'Nobody' is in none of the hands", "hero"),
        (ONE, [("range", "QQ+x")], "'QQ+x'", "range"),
        (ONE, [("range", "QQ"), ("range", "KK")], "twice", "range"),
        (ONE, [("range.omaha", "AsAd")], "AsAd", "range.omaha"),
        (ONE, [("who", "BTN"), ("starts", "QQ+x")], "'QQ+x'", "starts"),
        (ONE, [("who", ""), ("starts", "QQ")], "which opponent", "starts"),
        (ONE, [("who", "BTN")], "give 'BTN' one", "starts"),
        (ONE, [("who", "BTN"), ("starts", "QQ")] * 2, "give 'BTN' one", "starts"),
        (ONE, [("html", "report.html")], "unexpected 'html'", "html"),
    ],
)
def test_a_bad_form(api, files, fields, cause, field):
    found = api.review(files, fields).refusal()
    assert found[::2] == (422, field)
    assert cause in found[1]


def test_a_broken_form(api):
    for body, headers in [
        (b"junk", FORM),
        (form(ONE * 2)[:-40], FORM),
        (form(ONE), {"Content-Type": "multipart/form-data"}),
        (form(ONE), {"Content-Type": "multipart/form-data; boundary=" + "x" * 5000}),
        (form(ONE), {}),
        ({"files": [str(NIGHT)]}, JSON),
    ]:
        assert api.post("/api/review", body, headers).refusal()[0] in (400, 422)


def test_only_the_latest_reports_are_kept(api):
    reports = [api.review(ONE).json()["report"] for _ in range(MAX_KEPT + 1)]
    assert [api.get(report).status for report in reports] == [404] + [200] * MAX_KEPT
