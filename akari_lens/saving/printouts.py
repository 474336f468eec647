"""PDFs that are made from nothing: a book of puzzles, the answers to typed boards, and walk-throughs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

from akari_lens.commands.answer import Answer
from akari_lens.commands.solve import Solution
from akari_lens.languages import LANGUAGES, N_, _, speaking
from solver import Board
from solver.formats import to_tatham
from vision.drawing.lesson import print_lesson
from vision.drawing.paper import Paper
from vision.drawing.primer import print_primer
from vision.drawing.sheets import COMPACT, FOR_COPYING, FOR_PENCIL, Panel, lay_out
from vision.drawing.typesetting import can_show

MILLIMETRE = 72 / 25.4  # points
CRAMPED_CELL = 4.5 * MILLIMETRE  # a cell that a pencil can hardly mark
# The worked example has two rows, which is too few for a photo of the page to be read as one more puzzle.
EXAMPLE = (
    (("2...", "..#."), N_("Example. The 2 has only two white sides.")),
    (("2*..", "*.#."), N_("So both get a lamp. One cell is still dark.")),
    (("2*..", "*.#*"), N_("A lamp there lights it, and shines on no other.")),
)
HOW_TO_PLAY = N_(
    "Draw lamps as circles in the white cells, until every white cell is lit. A lamp lights its own cell, and its row "
    "and column as far as a black block. No lamp may shine on another. A number says how many lamps touch the four "
    "sides of its block; a block with no number may have any."
)


def print_book(
    file: BinaryIO, key_file: BinaryIO | None, title: str, solutions: Sequence[Solution], paper_size: str
) -> list[str]:
    """The key follows the puzzles, unless it has a file of its own. Gives what the user should know of the result."""
    paper = _book_paper(file, paper_size, title, solutions)
    paper.name_label = _("Name:")
    paper.new_page(title)
    print_primer(paper, _(HOW_TO_PLAY), [(Board.from_marked(rows), _(caption)) for rows, caption in EXAMPLE])
    sheets = [_sheet(number, solution) for number, solution in enumerate(solutions, 1)]
    cells = lay_out(paper, title, sheets, FOR_PENCIL, goes_on=True)
    paper.name_label = ""

    key_title = _("{title}: answers").format(title=title)
    if key_file:
        paper.finish()
        paper = _book_paper(key_file, paper_size, key_title, solutions)
    keys = [Panel(solution.shown, _puzzle(number)) for number, solution in enumerate(solutions, 1)]
    lay_out(paper, key_title, keys, COMPACT)
    paper.finish()
    return _about_book(title, sheets, cells)


def _book_paper(file: BinaryIO, size: str, title: str, solutions: Sequence[Solution]) -> Paper:
    """It lists its puzzles among its keywords, so that they can be known without reading its pages."""
    paper = Paper(file, size, title)
    paper.canvas.setKeywords("\n".join(to_tatham(solution.board) for solution in solutions))
    return paper


def _about_book(title: str, sheets: list[Panel], cells: list[float]) -> list[str]:
    cramped = _("puzzle {number} is so large that its cells are {size} mm wide; enlarge that page when you print it")
    notes = [
        cramped.format(number=number, size=f"{cell / MILLIMETRE:.1f}")
        for number, cell in enumerate(cells, 1)
        if cell < CRAMPED_CELL
    ]
    first_with = dict[tuple[str, ...], int]()
    for number, sheet in enumerate(sheets, 1):
        first = first_with.setdefault(sheet.board.rows, number)
        if first != number:
            notes.append(_("puzzle {number} is the same as puzzle {first}").format(number=number, first=first))
    if not all(map(can_show, (title, *(sheet.title + sheet.note for sheet in sheets)))):
        notes.append(_("some letters of the titles are in no font at hand, and show as question marks"))
    return notes


def print_answers(file: BinaryIO, title: str, answers: Sequence[Answer]) -> None:
    paper = Paper(file, "a4", title)
    panels = [Panel(each.board, _title(each), f"{_size(each.board)} · {each.verdict}") for each in answers]
    drawn = [replace(panel, figures=answer.figures()) for panel, answer in zip(panels, answers, strict=True)]
    lay_out(paper, title, drawn, FOR_COPYING)
    paper.finish()


def print_lessons(file: BinaryIO, title: str, answers: Sequence[Answer]) -> None:
    paper = Paper(file, "a4", title)
    for answer in answers:
        head = f"{title} · {_title(answer)}" if len(answers) > 1 or _own_title(answer) else title
        legends = [*answer.legends(), _("Away from each step, the board is drawn paler.")] if answer.is_walk else []
        print_lesson(paper, head, answer.believed, legends, answer.slides())
    paper.finish()


def _sheet(number: int, solution: Solution) -> Panel:
    facts = [_size(solution.board), solution.difficulty.name if solution.difficulty else ""]
    title = " · ".join(filter(None, dict.fromkeys([_puzzle(number), _own_title(solution)])))
    return Panel(Board(solution.board.rows), title, " · ".join(filter(None, facts)))


def _puzzle(number: int) -> str:
    return _("Puzzle {number}").format(number=number)


def _title(answer: Answer) -> str:
    return _own_title(answer) or _("board {number}").format(number=answer.found.number).capitalize()


def _own_title(answer: Answer) -> str:
    """Not the line that `read` and `new` put above a board, which may name the user's folders, nor a code fence."""
    for language in LANGUAGES:
        with speaking(language):
            opening = _("Board {number} of {name}").format(number=0, name="")
        if re.sub("[0-9]+", "0", answer.title).startswith((opening, "```")):
            return ""
    return answer.title


def _size(board: Board) -> str:
    return f"{board.height}×{board.width}"
