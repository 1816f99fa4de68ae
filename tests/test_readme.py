"""The examples in the README and the manual run, and print what they show."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from equity.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}
COMMANDS = [
    example.partition("\n")[::2]
    for text in PAGES.values()
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL)
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in PAGES[p]], ids=lambda p: p.name)
def test_python_examples(page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    text = PAGES[page].replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_command_examples(command, shown, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert main(shlex.split(command)[1:]) == 0
    printed = capsys.readouterr().out
    assert doctest.OutputChecker().check_output(words(shown), words(printed), doctest.ELLIPSIS), (
        printed
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_is_linked():
    pages = PAGES | {(log := ROOT / "CHANGELOG.md"): log.read_text("utf-8")}
    links = {
        ((page.parent / path).resolve() if path else page, anchor)
        for page, text in pages.items()
        for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", text)
    }
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path, name) for path, name in links if name and name not in anchors(path)] == []
    assert {*(ROOT / "docs").rglob("*.md")} <= {path for path, _ in links}
