"""Runs the commands and examples that the docs show."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import cli
from akari_lens.web.app import create_app
from solver import Board
from tests.support import EXAMPLE, ROOT, SAMPLES

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [
        pytest.param(block, id=f"{name}-{number}")
        for name, path in PAGES.items()
        for number, block in enumerate(pattern.findall(path.read_text("utf-8")))
    ]


@pytest.fixture(autouse=True)
def samples(folder):
    shutil.copytree(SAMPLES, folder / "samples", ignore=shutil.ignore_patterns("*.*.*"))


@pytest.mark.parametrize("block", blocks("console"))
def test_commands(akari, block):
    for example in block.split("$ akari ")[1:]:
        line, _, shown = example.partition("\n")
        command, _, redirection = line.partition(" > ")
        run = akari(*shlex.split(command))
        assert (run.code <= 1, run.err, run.out.replace("\\", "/") if shown else "") == (True, "", shown)
        if redirection:
            Path(redirection).write_text(run.out)


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python(block):
    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0))
    assert attempted and not failed


@pytest.mark.parametrize("block", blocks("board"))
def test_boards(block):
    assert Board.parse(block) == EXAMPLE


def test_the_api_example():
    file, url = re.search(r"curl --data-binary @(\S+) '(.*)'", PAGES["web.md"].read_text("utf-8")).groups()
    assert len(TestClient(create_app()).post(url, content=Path(file).read_bytes()).json()["boards"][0]["steps"]) == 2


def test_every_option_is_in_the_manual():
    manual = PAGES["usage.md"].read_text("utf-8") + PAGES["web.md"].read_text("utf-8")
    options = {option.opts[0] for command in cli.akari.commands.values() for option in command.params}
    assert [option for option in options if option.startswith("-") and option not in manual] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    targets = re.findall(r"]\(([^)#]+)", PAGES[name].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []
