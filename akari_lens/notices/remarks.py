"""What is to be said of a document besides its boards, gathered page by page."""

from dataclasses import dataclass, field, replace

import numpy as np

from akari_lens.languages import _, ngettext
from vision.errors import AkariError, NoBoardError, UnreadableError
from vision.files.page import Page
from vision.files.pixels import ran_out
from vision.pipeline import PageResult, advice_for
from vision.trust.advice import LEFT_OUT, TOO_BLURRED, is_blurred
from vision.trust.found import Found

PRINT_CONTRAST = 80  # levels of grey


@dataclass(frozen=True)
class Remarks:
    notes: list[str]
    no_board: AkariError | None = None  # why there is none, for as long as there is none
    saw_a_grid: bool = True
    lacks_a_board: bool = False  # some grid was left out
    font_error: AkariError | None = None  # why a board was left out, in case no other is left
    unmarked: list[tuple[int | None, int | None]] = field(default_factory=list)  # each left-out grid's page and puzzle

    @property
    def warnings(self) -> list[str]:
        return [] if self.no_board else self.notes

    def followed_by(self, later: "Remarks") -> "Remarks":
        """A page on which some grid was seen has better advice than the first one."""
        decisive = later if self.no_board and later.saw_a_grid else self
        return replace(
            decisive,
            notes=self.notes + later.notes,
            lacks_a_board=self.lacks_a_board or later.lacks_a_board,
            font_error=self.font_error or later.font_error,
            unmarked=self.unmarked + later.unmarked,
        )


def spoilt_boards(result: PageResult) -> dict[int, str]:
    """The number of each board that may be at fault only because its digits were not drawn, and their font."""
    return {
        found.number: blank.font
        for found in result.boards
        for blank in result.page.blanks
        if found.status != "solved" and _lies_on(found, blank.x, blank.y)
    }


def remarks_on(result: PageResult, file_format: str) -> Remarks:
    unnamed = sum(why in LEFT_OUT for why in result.objections) + len(spoilt_boards(result))
    number = result.page.number
    remarks = _in_words(result, file_format)
    if number and not result.boards and not remarks.notes and _is_blurred_print(result):
        unnamed = 1
        note = _("page {number}").format(number=number) + ": " + _(TOO_BLURRED)
        remarks = replace(remarks, notes=[note], lacks_a_board=True)
    return replace(remarks, unmarked=[(number, known) for known in [*result.cut_off, *[None] * unnamed]])


def _is_blurred_print(result: PageResult) -> bool:
    """The back of a sheet is blurred too, but faint."""
    dark, light = np.percentile(result.page.pixels[::16, ::16], (1, 90))
    return bool(light - dark > PRINT_CONTRAST) and is_blurred(result.pyramid)


def _in_words(result: PageResult, file_format: str) -> Remarks:
    page = result.page
    on_page = _("page {number}").format(number=page.number) + ": " if page.number else ""
    notes = [on_page + _(note) for why, note in LEFT_OUT.items() if why in result.objections]
    if result.cut_off:
        notes.insert(0, on_page + _cut_off(result.cut_off))
    spoilt = spoilt_boards(result)
    if spoilt:
        missing = _missing(spoilt[min(spoilt)])
        notes.append(on_page + _("a board was left out: {cause}").format(cause=missing))
        font_error = UnreadableError(on_page + missing)
        no_board = font_error if len(spoilt) == len(result.boards) else None
        return Remarks(notes + result.cautions, no_board, lacks_a_board=True, font_error=font_error)
    lacks_font = bool(page.blanks and result.objections)
    if lacks_font:
        notes.append(on_page + _missing(page.blanks[0].font))

    if result.board_count:
        in_part = _("puzzle {number} is cut off, so any marks on the rest of it were not seen")
        partial = [on_page + in_part.format(number=each.known) for each in result.boards if _overhangs(each, page)]
        return Remarks(notes + partial + result.cautions, lacks_a_board=bool(notes))
    if result.cut_off:
        return Remarks(notes, NoBoardError(notes[0]), lacks_a_board=True)
    if lacks_font:
        return Remarks(notes, UnreadableError(notes[-1]), lacks_a_board=True)
    if file_format == "JPEG" and ran_out(page.pixels):
        return Remarks([], UnreadableError.damaged(_("{kind} file").format(kind="JPEG")))
    error = NoBoardError(_("no Akari board found: {advice}").format(advice=advice_for(result)))
    return Remarks(notes, error, saw_a_grid=bool(notes or result.cautions), lacks_a_board=bool(notes))


def _lies_on(found: Found, x: float, y: float) -> bool:
    across, down = zip(*found.corners, strict=True)
    return bool(min(across) <= x <= max(across) and min(down) <= y <= max(down))


def _overhangs(found: Found, page: Page) -> bool:
    """Whether it is a known puzzle with some cell outside the picture."""
    if not found.known or not found.lattice:
        return False
    centres = found.lattice.centres
    return bool((centres < 0).any() or (centres > page.pixels.shape[1::-1]).any())


def _cut_off(numbers: list[int]) -> str:
    return ngettext(
        "puzzle {numbers} is cut off, and was left out; show all of it",
        "puzzles {numbers} are cut off, and were left out; show all of them",
        len(numbers),
    ).format(numbers=", ".join(map(str, numbers)))


def _missing(font: str) -> str:
    return _(
        "the font {font} is neither in the PDF nor installed, so a grid's digits may be blank; install a Chinese, "
        "Japanese or Korean font, or save the PDF with its fonts embedded"
    ).format(font=font)
