"""What is to be said of a document besides its boards, gathered page by page."""

from dataclasses import dataclass, field

from solver.language import _
from vision.errors import AkariError, NoBoardError, UnreadableError
from vision.files.pixels import ran_out
from vision.pipeline import PageResult, advice_for
from vision.trust.advice import LEFT_OUT


@dataclass(frozen=True)
class Remarks:
    notes: list[str] = field(default_factory=list)
    no_board: AkariError | None = None  # why there is none, for as long as there is none

    @property
    def warnings(self) -> list[str]:
        return [] if self.no_board else self.notes

    def after(self, result: PageResult, file_format: str) -> "Remarks":
        left_out = _left_out(result)
        if result.count:
            return Remarks(self.notes + left_out + result.cautions)
        if file_format == "JPEG" and ran_out(result.page.pixels):
            return Remarks(no_board=UnreadableError.damaged(_("{kind} file").format(kind="JPEG")))
        # A page on which some grid was seen has better advice than the first one.
        if self.no_board and not (left_out or result.cautions):
            return self
        return Remarks(
            self.notes + left_out, NoBoardError(_("no Akari board found: {advice}").format(advice=advice_for(result)))
        )


def _left_out(result: PageResult) -> list[str]:
    """A sentence for each reason why grids that may well be boards were not read."""
    on_page = _("page {number}").format(number=result.page.number) + ": " if result.page.number else ""
    return [on_page + _(note) for why, note in LEFT_OUT.items() if why in result.objections]
