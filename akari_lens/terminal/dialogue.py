"""`--ask`: puts an uncertain board's questions to the user, and reads the picture again with each answer."""

import sys
from contextlib import suppress
from dataclasses import replace

import click

from akari_lens import driver
from akari_lens.asking import values
from akari_lens.asking.values import SETTABLE
from akari_lens.commands.answer import Answer, Command
from akari_lens.languages import _
from akari_lens.report import Report
from akari_lens.terminal import console
from akari_lens.terminal.doubts import asked, with_answer
from akari_lens.terminal.thumbnails import thumbnails
from vision.arrays import Pixels
from vision.files.load import open_document
from vision.options import Options
from vision.trust.found import Question

ENTER = ("\r", "\n")
STOP = ("q", "Q", "\x1b", "")


def settled(report: Report[Answer], command: Command[Answer], options: Options) -> Report[Answer]:
    """With each board as the user's answers leave it. The dialogue is on standard error, apart from the results."""
    uncertain = [answer for answer in report.boards if answer.status == "uncertain" and answer.found.lattice]
    # A picture may be piped in, and the keys are then read from the terminal itself.
    if uncertain and not (sys.stderr.isatty() and (sys.stdin.isatty() or report.given.label == "-")):
        return replace(report, warnings=[*report.warnings, _("--ask needs a terminal, so nothing was asked")])
    with suppress(EOFError):  # the user has had enough
        for answer in uncertain:
            number = answer.found.number
            told = replace(options, board=number) if len(report.boards) > 1 else options
            place = _("Board {number} of {name}").format(number=number, name=report.name)
            _say(f"{place}: {answer.size}, {answer.heading}")
            while more := _with_next_answer(report, answer, told):
                again = driver.run(report.given, command, more)
                if again.error:
                    console.warn(again.sentence(str(again.error)))
                    break
                told = more
                answer = replace(again.boards[0], told=told)
                report = replace(
                    report,
                    boards=[answer if each.found.number == number else each for each in report.boards],
                    warnings=[*dict.fromkeys(report.warnings + again.warnings)] if told.board else again.warnings,
                )
    return report


def _with_next_answer(report: Report[Answer], answer: Answer, told: Options) -> Options | None:
    """None if there is no more to ask."""
    if answer.status != "uncertain":
        return None
    if answer.doubtful_size:
        return None if told.is_size_given else _with_size(answer, told)
    question = next((each for each in answer.questions if each.cell not in told.settings | told.tiles), None)
    return question and with_answer(told, question, _value(report, answer, question))


def _with_size(answer: Answer, told: Options) -> Options:
    """Cells are counted anew at another size, so what was said of them no longer holds."""
    size = (answer.board.height, answer.board.width)
    console.write(console.board_text(answer.board, set(), set(), sys.stderr), sys.stderr)
    _say(
        _("Not sure of the grid's size: is it {rows} rows by {columns} columns?").format(rows=size[0], columns=size[1])
    )
    if _key(_("Press y or Enter for yes, n for no, or q to stop:"), {"y": "y", "n": "n"}, "y") == "y":
        return replace(told, size=size)
    while True:
        _say(_("Type its size as ROWSxCOLS, and press Enter:"))
        typed = sys.stdin.readline()
        if typed.strip() in STOP:
            raise EOFError
        try:
            wanted = values.size(typed)
        except ValueError as error:
            console.warn(f"{error}.")
        else:
            return replace(told, size=size) if wanted == size else replace(told, size=wanted, settings={}, tiles={})


def _value(report: Report[Answer], answer: Answer, question: Question) -> str:
    assert answer.found.lattice
    pictures = thumbnails(_pixels(report, answer), answer.found.lattice, [question.cell, *question.like])
    console.write(f"\n{pictures}", sys.stderr)
    _say(asked(question))
    keys = _('Press . open, # block, 0-4 clue, * lamp, + cross, Enter for "{best}", or q to stop:')
    return _key(keys.format(best=question.guesses[0]), SETTABLE, question.guesses[0])


def _pixels(report: Report[Answer], answer: Answer) -> Pixels:
    if report.only_page:
        return report.only_page.pixels
    with open_document(report.given.source) as document:
        return document.numbered(answer.page or 1).pixels


def _key(prompt: str, meanings: dict[str, str], usual: str) -> str:
    """What the first key that has a meaning stands for. Raises EOFError if the user stops."""
    meanings = {key.upper(): value for key, value in meanings.items()} | meanings | dict.fromkeys(ENTER, usual)
    console.write(f"{prompt} ", sys.stderr, ends_line=False)
    key = ""
    try:
        while key not in meanings:
            key = click.getchar()
            if key in STOP:
                raise EOFError
    except OSError:  # the terminal has gone
        raise EOFError from None
    finally:
        console.write(meanings.get(key, ""), sys.stderr)
    return meanings[key]


def _say(sentence: str) -> None:
    console.write(console.safe(sentence), sys.stderr)
