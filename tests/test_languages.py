"""Every sentence is in every catalogue, and only the terminal hears of flags."""

import ast
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from string import Formatter

import polib
import pytest
from PIL import Image

import akari_lens
import cli
from akari_lens import driver
from akari_lens.asking.inputs import from_argument
from akari_lens.commands.solve import Solve
from akari_lens.languages import LANGUAGES, LOCALES
from akari_lens.languages.flags import WITH_FLAGS
from solver.formats import parse
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, ROOT, with_cell_hidden
from tools import messages
from vision.options import Options

ID = "4x4:c0a1dBe"
FLAG = re.compile(r"(?<![\w-])(--[a-z][a-z-]+|-[a-z]\b)")
# No sentence of these reaches the page as it stands.
NOT_FOR_THE_PAGE = (
    "cli.py",
    "akari_lens/terminal/",
    "akari_lens/web/server.py",
    "akari_lens/web/api.py",
    "akari_lens/languages/flags.py",
)

every_catalogue = pytest.mark.parametrize("language", LANGUAGES[1:])


@cache
def in_source():
    return list(messages.in_source())


def catalogue(language):
    return polib.pofile(LOCALES / f"{language}.po")


def english_of(entry):
    return (entry.msgid, entry.msgid_plural) if entry.msgid_plural else (entry.msgid,)


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def placeholders(text):
    return frozenset(name for _, name, _, _ in Formatter().parse(text) if name is not None)


@every_catalogue
def test_no_message_is_missing_or_stale(language):
    said = {message for _, message in in_source()}
    translated = {english_of(entry) for entry in catalogue(language).translated_entries()}
    assert len(said) > 300 and len({message[0] for message in said}) == len(said)
    assert (said - translated, translated - said) == (set(), set()), "run: python -m tools.messages"


@every_catalogue
def test_a_translation_has_the_placeholders_and_flags_of_its_english(language):
    for entry in catalogue(language):
        english = english_of(entry)
        for form in forms_of(entry):
            assert placeholders(form) in set(map(placeholders, english)), form
            assert set(FLAG.findall(form)) == set(FLAG.findall(english[0])), form


def calls(path, *names):
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    return [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names]


def test_no_message_is_put_together_before_it_is_looked_up():
    paths = [path for path in messages.sources() if path.suffix == ".py"]
    marked = [(path.name, call) for path in paths for call in calls(path, *messages.KEYWORDS)]
    assert marked and not [(name, call.lineno) for name, call in marked if isinstance(call.args[0], ast.JoinedStr)]


def test_only_the_terminal_and_the_table_of_flags_word_a_flag():
    wording = {path.relative_to(ROOT).as_posix() for path, (english, *_) in in_source() if FLAG.search(english)}
    assert "cli.py" in wording
    assert [path for path in wording if not path.startswith(NOT_FOR_THE_PAGE)] == []


def test_each_sentence_in_the_table_of_flags_is_said_somewhere():
    assert len(WITH_FLAGS) > 10 and set(WITH_FLAGS) <= {english for _, (english, *_) in in_source()}
    for plain, flagged in WITH_FLAGS.items():
        assert FLAG.search(flagged) and placeholders(flagged) == placeholders(plain)


@every_catalogue
def test_the_compiled_catalogue_is_fresh(language):
    compiled = messages.compiled(LOCALES / f"{language}.po").read_bytes()
    assert compiled == catalogue(language).to_binary(), "run: python -m tools.messages"


def test_the_driver_names_no_flag_and_the_terminal_does(akari):
    report = driver.run(from_argument("9x9:zzzc"), Solve(), Options(timeout=1e-9))
    assert report.boards[0].summary == "Time ran out."
    assert "Time ran out; allow more with --timeout." in akari("solve", "9x9:zzzc", "--timeout", "1e-9").out


def test_the_update_adds_drops_and_takes_what_is_supplied(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "LOCALES", tmp_path)
    monkeypatch.setattr(messages, "in_source", lambda: [(None, ("lamp",)), (None, ("cell", "cells"))])
    messages.start("ru")
    supplied = polib.POFile()
    supplied.extend([polib.POEntry(msgid="lamp", msgstr="lampa"), polib.POEntry(msgid="gone", msgstr="net")])
    messages.update(tmp_path / "ru.po", [supplied])
    written = [(english_of(entry), forms_of(entry)) for entry in polib.pofile(tmp_path / "ru.po")]
    assert written == [(("lamp",), ["lampa"]), (("cell", "cells"), ["", "", ""])]


# End to end


def words(text):
    return set(re.findall(r"[a-z‘]{3,}", text.lower()))


@cache
def uzbek_words():
    return words(" ".join(re.sub(r"{.*?}", "", form) for entry in catalogue("uz") for form in forms_of(entry)))


def foreign_words(printed, typed):
    """Those that no Uzbek sentence has, and that are neither typed nor to be typed."""
    printed = re.sub(r"\[\w+(\|\w+)+]|'[\w-]+'|--[\w-]+|\S*\w\.(jpg|png|txt|gif|pdf)|\.\w+", " ", printed)
    names = words(f"{typed} {' '.join(cli.akari.commands)} text puzzlink pzprv3")
    # An ending may be joined to a word that a placeholder put there.
    stems = {
        word: {word, *(word.removesuffix(end) for end in uzbek_words() | {"da", "ga", "ni"})} for word in words(printed)
    }
    return sorted(word for word in stems if stems[word].isdisjoint(uzbek_words() | names))


def test_the_search_for_english_finds_it(akari):
    assert {"allows", "cross", "solution"} <= set(foreign_words(akari("hint", ID).out, ID))


@pytest.fixture
def awkward_files(folder):
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("a.png")
    Image.new("RGB", (200, 200), "white").save("b.png")
    Path("c.jpg").write_bytes(Path("book.jpg").read_bytes()[:2000])
    Path("d.png").write_bytes(Path("played.png").read_bytes()[:9000])
    texts = {"e": "", "f": "..#\n..\n...", "g": "*..0\n.1*.\n..#*\n....", "h": "1001\n....\n....\n...."}
    for name, text in texts.items():
        Path(f"{name}.txt").write_text(text)
    Path("i").mkdir()


@pytest.mark.parametrize(
    "typed",
    [
        *(f"{command} --help" for command in ["", *cli.akari.commands]),
        "--version",
        "solve wood.jpg --difficulty",
        "solve a.png",
        "read wood.jpg --size 5x5",
        "check g.txt -o g.png",
        "solve d.png",
        "solve 2x2:d 2x2:4c e.txt f.txt h.txt j.txt i 999x999:z 4x4:c0 https://example.org/",
        "solve 9x9:zzzc --timeout 1e-9",
        "check played.png a.png b.png c.jpg g.txt --jobs 1",
        "hint book.jpg --all",
        f"hint {ID} --depth idea",
        "read page.jpg --marks",
        f"read {ID} --marks --format tatham",
        "read -",
        "book wood.jpg a.png 2x2:d 2x2:4c -o k.pdf --jobs 1",
        f"book {ID}",
        "new --count 2 --seed 1",
        "new --size 2x2",
        "new --size 4x5 --symmetry quarter",
        f"check g.txt h.txt --known {ID} --csv l.txt",
        f"book {ID} -o k.pdf --key l.pdf",
        f"hint {ID} --crux",
        "new --seed x",
        "new x",
        "solve",
        "solv",
        "solve --bord 1",
        "solve --board x",
        "solve --board 0",
        "solve --ocr x",
        "solve --size 7",
        "solve --json=1",
        f"solve {ID} --board 2",
        f"solve {ID} --set 9,9=1",
        f"solve {ID} -o x.xyz",
        f"solve {ID} -o book.jpg/i/",
        f"solve {ID} -o played.png",
        f"hint {ID} --all --steps 2",
    ],
)
def test_nothing_is_said_in_english(akari, awkward_files, typed):
    run = akari(*typed.split(), "--lang", "uz")
    assert words(run.out + run.err) and foreign_words(run.out + run.err, typed) == []


def test_the_language_is_found_wherever_it_is_typed(akari):
    for typed in (f"--lang uz check {ID}", f"check --lang=uz {ID}"):
        assert "Hozircha" in akari(*typed.split()).out
    assert "qiymat kerak" in akari("check", "--lang", "uz", "--size").err
    assert "Right so far" in akari("check", ID).out


@pytest.mark.parametrize(
    ("settings", "is_terminal", "flags", "first_word"),
    [
        ({"LANG": "uz_UZ.UTF-8"}, True, [], "Hozircha"),
        ({"LANGUAGE": "ru:uz", "LANG": "en_GB.UTF-8"}, True, [], "Hozircha"),
        ({"LC_ALL": "C", "LANG": "uz_UZ.UTF-8"}, True, [], "Right"),
        ({"LANG": "uz_UZ.UTF-8"}, True, ["--lang", "en"], "Right"),
        ({"LANG": "uz_UZ.UTF-8"}, False, [], "Right"),
    ],
)
def test_a_terminal_gets_the_systems_language(akari, monkeypatch, settings, is_terminal, flags, first_word):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    assert akari("check", ID, *flags).out.splitlines()[-1].startswith(first_word)


def test_identifiers_stay_as_they_are(akari):
    run = akari("hint", ID, "j.txt", "--json", "--lang", "uz")
    step, error = run.boards[0]["steps"][0], run.results[1]["error"]
    assert (run.boards[0]["status"], step["kind"], error["code"]) == ("solved", "zero", "unreadable")
    assert step["name"] == "To‘lgan blok"


@pytest.mark.parametrize("language", LANGUAGES)
def test_titled_boards_read_back_without_a_doubt(akari, language):
    for typed in ("new --size 4x5 --count 2 --seed 1", "read 5x4:t 3x1:c"):
        parsed = parse(akari(*typed.split(), "--lang", language).out)
        assert (len(parsed.boards), parsed.warnings) == (2, [])


def test_a_report_keeps_its_language(folder):
    with ThreadPoolExecutor(2) as threads:
        reports = list(threads.map(lambda lang: akari_lens.check(ID, lang=lang), ("uz", "en")))
    assert [report.boards[0].summary.split()[0] for report in reports] == ["Hozircha", "Right"]
    with pytest.raises(akari_lens.AkariError, match="formatni bildirmaydi"):
        reports[0].save("x.xyz")
