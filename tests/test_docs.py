"""Runs the commands and examples that the docs show."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import akari_lens
import cli
from akari_lens.asking.options import OPTIONS
from akari_lens.web.app import create_app
from solver import Board
from tests.support import EXAMPLE, ROOT, SAMPLES

PAGES = {path.name: path for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]}
TEXTS = {name: PAGES[name].read_text("utf-8") for name in sorted(PAGES)}


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [
        pytest.param(block, id=f"{name}-{number}")
        for name, text in TEXTS.items()
        for number, block in enumerate(pattern.findall(text))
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


def test_the_api_examples():
    client = TestClient(create_app())
    replies = []
    for words in map(shlex.split, re.findall(r"^curl (.*)", TEXTS["http.md"], re.MULTILINE)):
        flags = dict(zip(words[:-1:2], words[1::2], strict=True))
        field, _, path = (flags.get("-F") or flags["--data-binary"]).partition("@")
        data = Path(path).read_bytes()
        body = {"files": {field.rstrip("="): data}} if field else {"content": data}
        headers = [flags["-H"].split(": ")] if "-H" in flags else []
        replies.append(client.post(words[-1], headers=dict(headers), **body))
    nudge, text, picture = replies
    assert nudge.json()["boards"][0]["steps"][0]["crosses"] == []
    assert text.json()["boards"][0]["text"] == "4x4:c0a1dBe"
    assert picture.content.startswith(b"\x89PNG")


def test_every_option_and_choice_is_in_the_manual():
    commands = [cli.akari, *cli.akari.commands.values()]
    flags = {flag for command in commands for each in command.params for flag in each.opts if flag.startswith("-")}
    for options in OPTIONS.values():
        flags |= {f"--{name.replace('_', '-')} {'|'.join(each.choices)}".strip() for name, each in options.items()}
    manual = TEXTS["options.md"].replace("\\|", "|")
    assert sorted(flag for flag in flags if not re.search(rf"`{re.escape(flag)}[ `]", manual)) == []


def test_every_exported_name_is_in_the_manual():
    assert [name for name in akari_lens.__all__ if not re.search(rf"`{name}\b", TEXTS["python.md"])] == []


def anchors_in(path):
    """As GitHub makes them from headings."""
    prose = re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", TEXTS)
def test_links_lead_somewhere(name):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        target = PAGES[name].parent / (file or name)
        return target.exists() and (not anchor or anchor in anchors_in(target))

    links = re.findall(r'(?:]\(|src=")([^)"]+)', TEXTS[name])
    assert [link for link in links if not leads_somewhere(link)] == []


@pytest.mark.parametrize("name", TEXTS)
def test_the_code_that_is_named_exists(name):
    """Each path from the root, and each "`name` in `path`"."""
    named = re.findall(
        r"(?:`([\w.]+)` in )?`(cli\.py|(?:akari_lens|solver|vision|tools|tests)/[a-z_./]*)`", TEXTS[name]
    )
    assert [path for _, path in named if not (ROOT / path).exists()] == []
    in_files = [(word.split(".")[-1], ROOT / path) for word, path in named if word and (ROOT / path).is_file()]
    assert [word for word, file in in_files if not re.search(rf"\b{word}\b", file.read_text("utf-8"))] == []
