"""Each caller is told of an option in words that it can use."""

import ast
import re
import shlex

import openpyxl
import pytest

import equity
from tests.support import ROOT
from tests.web import Server

WIDE = {"players": ["15%", "AAKK"], "board": "5c7h8sJd9d", "game": "omaha"}


@pytest.mark.parametrize(
    ("header", "output", "python", "command"),
    [
        ("hero,villain", "out.csv", "columns={'p1': 'hero'}", "--column 'p1=hero'"),
        ("p1,p2,Player 3", "out.csv", "columns={'p3': 'Player 3'}", "--column 'p3=Player 3'"),
        ("p1,p2,board2", "out.csv", "columns={'board2': 'board2'}", "--column 'board2=board2'"),
        ("p1,p2,error", "out.csv", "prefix='new_'", "--prefix new_"),
        ("p1,p2", "out.xml", "format=", "--format"),
        (None, "out.csv", "sheet=", "--sheet"),
    ],
)
def test_a_batch_job(run, tmp_path, header, output, python, command):
    source, output = tmp_path / "spots", tmp_path / output
    if header:
        source.write_text(f"{header}\n")
    else:
        book = openpyxl.Workbook()
        for sheet in book.active, book.create_sheet():
            sheet.append(["p1", "p2"])
        book.save(source)
    assert command in run(shlex.join(["batch", str(source), "-o", str(output)]))[2]
    try:
        (said,) = equity.run_batch(source, output).warnings
    except equity.InputError as error:
        said = str(error)
    assert python in said


def test_a_study_of_too_many_combos(run):
    assert "add --all-combos" in run("study 15% AAKK --board 5c7h8sJd9d --game omaha")[2]
    assert equity.study_spot(**WIDE).warnings[0].endswith("pass all_combos=True")


def test_the_page_is_told_of_no_option(tmp_path):
    with Server(tmp_path) as server:
        (warning,) = server.when_ready().post("/api/study", WIDE).json()["warnings"]
    assert warning.endswith("to have them listed, narrow the range")


@pytest.mark.parametrize("part", ["batch", "study", "ranges", "arrays", "solver", "tournament"])
def test_the_library_names_a_flag_only_to_the_command(part):
    for file in (ROOT / "equity" / part).rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        calls = (one for one in nodes if isinstance(one, ast.Call))
        commands = (one.args[1] for one in calls if getattr(one.func, "id", "") == "by_front")
        allowed = {node for command in commands for node in ast.walk(command)}
        texts = (one.value for one in nodes if isinstance(one, ast.Constant) and one not in allowed)
        assert not [text for text in texts if re.search(r"(^| )--[a-z]", str(text))], file
