"""Says what was corrected and what is doubtful, and writes the command that settles it."""

from dataclasses import dataclass, replace

from akari_lens.commands.answer import MOST_ASKED, Answer
from akari_lens.languages import _, ngettext
from akari_lens.report import Report
from akari_lens.terminal.quoting import command_line
from solver.board import Cell
from solver.tutor.wording import named
from vision.options import Options
from vision.trust.found import Question

MANY = 8  # questions, or corrections


@dataclass(frozen=True)
class Retry:
    """What the user typed, to be typed again with a doubt settled."""

    command: str
    options: Options
    other_words: list[str]  # every option that has no bearing on the doubt


def about_reading(report: Report[Answer], answer: Answer, retry: Retry) -> list[str]:
    found = answer.found
    if found.status == "uncertain" and not report.given.format:
        return _about_saved_doubt(answer)
    if found.status == "uncertain":
        return _about_doubts(report, answer, replace(retry, options=answer.told or retry.options))
    corrected = _('Corrected {place}: read "{read}", used "{used}".')
    sure = [each for each in found.corrections if each.cell not in found.doubtful]
    lines = [corrected.format(place=_name(cell), read=read, used=used) for cell, read, used in sure[:MANY]]
    if len(sure) > MANY:
        lines.append(_("And so on: {count} corrections in all.").format(count=len(sure)))
    if found.doubtful:
        harmless = _("Could not read {places}, which makes no difference to the lamps.")
        sentence = harmless if found.status == "solved" else _("Not sure of {places}.")
        lines.append(sentence.format(places=named(found.doubtful)))
    if found.status in ("multiple", "unsolvable") and found.lattice and answer.exit_code:
        lines.append(
            _("If this board differs from your picture, mend it with --set ROW,COL=VALUE or --size ROWSxCOLS.")
        )
    return lines


def _about_saved_doubt(answer: Answer) -> list[str]:
    places = "; ".join([*map(named, answer.doubtful[:MANY]), *[_name(None)] * answer.doubtful_size])
    doubt = _("Not sure of {places}.").format(places=places or _("this board"))
    advice = _("Compare it with its picture, mend the rows, and delete the line that starts with ??, or add --accept.")
    return [f"{answer.title}: {doubt}" if answer.title else doubt, advice]


def _about_doubts(report: Report[Answer], answer: Answer, retry: Retry) -> list[str]:
    if answer.doubtful_size and retry.options.corners:  # no answer about a cell can settle that
        return [_("The grid goes on past these corners; give the corners of all of it.")]
    questions = answer.questions
    lines = [_("Not sure of {places}.").format(places=_name(None))] if answer.doubtful_size else []
    lines += (f"{number}. {asked(question)}" for number, question in enumerate(questions[:MOST_ASKED], 1))
    if len(questions) > MOST_ASKED:
        lines.append(_("There are more doubts, which these answers may settle."))
    if len(questions) >= MANY:
        lines.append(_("If the grid is blurred or covered, a new picture may be quicker than mending so many."))
    return [
        *lines,
        _("If the board above is right in every cell, add --accept. To answer with one key each, add --ask."),
        _("Compare with the picture, change any value that is wrong, and run:"),
        f"  {_command(report, answer, retry)}",
    ]


def asked(question: Question) -> str:
    place = named(question.cell)
    if question.like:
        alike = ngettext("{place} and {count} cell like it", "{place} and {count} cells like it", len(question.like))
        place = alike.format(place=place, count=len(question.like))
    best, *others = (f'"{guess}"' for guess in question.guesses)
    return _("Not sure of {place}: probably {best}, or else {others}.").format(
        place=place, best=best, others=", ".join(others)
    )


def _name(cell: Cell | None) -> str:
    return named(cell) if cell else _("the grid's size")


def with_answer(options: Options, question: Question, value: str) -> Options:
    """A question about several cells is about their tile."""
    if question.like:
        return replace(options, tiles=options.tiles | {question.cell: value})
    return replace(options, settings=options.settings | {question.cell: value})


def _command(report: Report[Answer], answer: Answer, retry: Retry) -> str:
    options = retry.options
    found = answer.found
    words = ["akari", retry.command, _argument(report.given.label), *retry.other_words]
    if len(report.boards) > 1 or options.board:
        words += ["--board", str(found.number)]
    if options.corners:
        words += ["--corners", ",".join(f"{value:g}" for value in options.corners)]
    if options.size or found.doubtful_size:
        words += ["--size", answer.size]
    words += _answer_words(options)
    for question in found.questions[:MOST_ASKED]:  # in the order of their numbers
        words += _answer_words(with_answer(Options(), question, found.board[question.cell]))
    return command_line(words)


def _argument(label: str) -> str:
    if label == "clipboard":
        return "--clipboard"
    return f"./{label}" if label.startswith("-") and label != "-" else label


def _answer_words(options: Options) -> list[str]:
    flags = {"--tile": options.tiles, "--set": options.settings}
    return [
        word for flag in flags for (r, c), value in flags[flag].items() for word in (flag, f"{r + 1},{c + 1}={value}")
    ]
