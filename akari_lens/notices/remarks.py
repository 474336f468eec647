"""What is to be said of a document besides its boards, gathered page by page."""

from dataclasses import dataclass, replace

from akari_lens.languages import _
from vision.errors import AkariError, NoBoardError, UnreadableError
from vision.files.pixels import ran_out
from vision.pipeline import PageResult, advice_for
from vision.trust.advice import LEFT_OUT
from vision.trust.found import Found


@dataclass(frozen=True)
class Remarks:
    notes: list[str]
    no_board: AkariError | None = None  # why there is none, for as long as there is none
    saw_a_grid: bool = True
    lacks_a_board: bool = False  # some grid was left out
    font_error: AkariError | None = None  # why a board was left out, in case no other is left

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
    page = result.page
    on_page = _("page {number}").format(number=page.number) + ": " if page.number else ""
    notes = [on_page + _(note) for why, note in LEFT_OUT.items() if why in result.objections]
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
        return Remarks(notes + result.cautions, lacks_a_board=bool(notes))
    if lacks_font:
        return Remarks(notes, UnreadableError(notes[-1]), lacks_a_board=True)
    if file_format == "JPEG" and ran_out(page.pixels):
        return Remarks([], UnreadableError.damaged(_("{kind} file").format(kind="JPEG")))
    error = NoBoardError(_("no Akari board found: {advice}").format(advice=advice_for(result)))
    return Remarks(notes, error, saw_a_grid=bool(notes or result.cautions), lacks_a_board=bool(notes))


def _lies_on(found: Found, x: float, y: float) -> bool:
    across, down = zip(*found.corners, strict=True)
    return bool(min(across) <= x <= max(across) and min(down) <= y <= max(down))


def _missing(font: str) -> str:
    return _(
        "the font {font} is neither in the PDF nor installed, so a grid's digits may be blank; install a Chinese, "
        "Japanese or Korean font, or save the PDF with its fonts embedded"
    ).format(font=font)
