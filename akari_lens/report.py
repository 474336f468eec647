"""All that one command has to say about one input."""

import io
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Generic, TypeVar, cast, overload

from akari_lens.asking.inputs import Input
from akari_lens.asking.values import as_path
from akari_lens.commands.answer import Answer
from akari_lens.languages import N_, _, naming_flags, speaking
from akari_lens.saving.destinations import (
    FORMATS,
    Destination,
    check_apart,
    default_suffix,
    fingerprint,
    format_of,
    is_book,
    named_file,
)
from akari_lens.saving.legends import LegendFile, why_untaught
from vision.errors import AkariError, UsageError
from vision.files import atomic
from vision.files.page import Page
from vision.options import Options

if TYPE_CHECKING:
    from PIL import Image

A = TypeVar("A", bound=Answer, covariant=True)

NO_FILES = {"-": N_("standard input"), "clipboard": N_("clipboard")}
NOTEBOOK_SIDE = 1000  # pixels; a whole photo would add megabytes to the notebook


@dataclass(frozen=True)
class Report(Generic[A]):
    given: Input = field(repr=False)
    boards: list[A] = field(default_factory=list)  # in reading order
    warnings: list[str] = field(default_factory=list)
    error: AkariError | None = None
    output: Path | None = None
    legend: Path | None = None  # the file that its boards' tiles were added to
    language: str = field(default="en", repr=False)  # of what is said or drawn later, too
    page_count: int = field(default=1, repr=False)
    only_page: Page | None = field(default=None, repr=False)  # kept, so that a photo is not decoded twice
    lacks_a_board: bool = field(default=False, repr=False)  # some grid was seen, and left out
    # With known puzzles, each grid that was left out: its page, and its puzzle's number if that could be told.
    unmarked: Sequence[tuple[int | None, int | None]] = field(default=(), repr=False)
    known_inputs: Sequence[Input] = field(default=(), repr=False)  # which `save` must not replace either

    def to_json(self) -> dict[str, Any]:
        """What the command's `--json` prints, as plain lists and dictionaries."""
        data = {
            "input": self.given.label,
            "output": self.output and str(self.output),
            "error": self.error and {"code": self.error.code, "message": self.sentence(str(self.error))},
            "warnings": list(map(self.sentence, self.warnings)),
            "boards": [board.to_json() for board in self.boards],
        }
        return dict(json.loads(json.dumps(data)))

    def image(self, page: int | None = None) -> "Image.Image":
        """The picture with the answers drawn on it: of this page, or of the first that has a board."""
        from akari_lens.saving.pictures import drawn_page
        from vision.files.save import as_pillow

        with speaking(self.language):
            return as_pillow(drawn_page(self.given, self.boards, self._spare_page(), page).pixels)

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        picture = self.image()
        picture.thumbnail((NOTEBOOK_SIDE, NOTEBOOK_SIDE))
        encoded = io.BytesIO()
        picture.save(encoded, "PNG")
        return encoded.getvalue()

    @overload
    def save(self, path: str | os.PathLike[str]) -> Path: ...

    @overload
    def save(self, path: IO[bytes], format: str | None = None) -> None: ...

    def save(self, path: str | os.PathLike[str] | IO[bytes], format: str | None = None) -> Path | None:
        """Write the picture, as `-o` does. The extension picks the format, and a file of the user's is kept aside.

        An open file gets `format`, such as "png", or else that of its name, or else the one that `akari` would choose.
        """
        with speaking(self.language):
            if hasattr(path, "write"):
                self._save_into(cast(IO[bytes], path), format)
                return None
            if format:
                raise UsageError(_("a format is for an open file; a path's extension picks it"))
            destination = named_file(self.given, as_path(path))
            check_apart(destination.path, *self.known_inputs)
        with naming_flags():
            replace(self, only_page=self._spare_page()).written_to(destination)
        return destination.path

    def _save_into(self, file: IO[bytes], format: str | None) -> None:
        from akari_lens.saving.pictures import encode

        if isinstance(file, io.TextIOBase) or getattr(file, "closed", False):
            raise UsageError(_("the file is closed, or open as text; open it with mode 'wb'"))
        suffix = Path(str(getattr(file, "name", ""))).suffix.lower()
        suffix = suffix if suffix in FORMATS else default_suffix(self.given.format, self.page_count > 1)
        wanted = format_of("." + format.lstrip(".") if format else suffix, format)
        encoded = io.BytesIO()  # some encoders seek, which a pipe or a socket cannot
        encode(encoded, wanted, self.given, self.boards, self._spare_page(), is_named=True)
        file.write(encoded.getvalue())

    def _spare_page(self) -> Page | None:
        return self.only_page and replace(self.only_page, pixels=self.only_page.pixels.copy())

    def written_to(self, destination: Destination) -> "Report[A]":
        """Paints on the page that the report has kept, which saves copying a photo."""
        from akari_lens.saving.pictures import encode

        path = destination.path_for(self.page_count)
        with speaking(self.language):
            others = destination.other_names(path)
            with atomic.writing(path, destination.origin, others, made_from=fingerprint(self.given)) as output:
                wanted = destination.format_for(self.page_count)
                is_named = destination.stem is None
                encode(output.file, wanted, self.given, self.boards, self.only_page, is_named)
            return replace(self, output=output.path, only_page=None, warnings=self.warnings + output.notes)

    def taught_to(self, file: LegendFile, options: Options) -> "Report[A]":
        """Adds the tiles of each board that the user has confirmed."""
        confirmed = [each for each in self.boards if (each.told or options).is_corrected or options.accept]
        with speaking(self.language):
            legend = file.path if file.learn(confirmed) else None
            return replace(self, legend=legend, warnings=self.warnings + why_untaught(confirmed, options.accept))

    def without_key(self) -> "Report[A]":
        """A book of ours shows each puzzle twice, the second time with its lamps."""
        if not is_book(self.given):
            return self
        return replace(self, boards=[answer for answer in self.boards if not answer.board.lamps] or self.boards)

    def about_unknown_boards(self) -> list[str]:
        """A warning for each board that is none of the known puzzles."""
        differs = _("board {number} is none of the known puzzles, and was read as it stands")
        unmatched = _("board {number} could not be matched with a known puzzle")
        return [
            (unmatched if answer.status == "uncertain" else differs).format(number=answer.found.number)
            for answer in self.boards
            if answer.known is None
        ]

    @property
    def exit_code(self) -> int:
        own = self.error.exit_code if self.error else int(bool(self.unmarked))
        return max([own, *(board.exit_code for board in self.boards)])

    @property
    def name(self) -> str:
        label = self.given.label
        if label in NO_FILES:
            with speaking(self.language):
                return _(NO_FILES[label])
        return label if len(label) < 300 else f"{label[:60]}..."

    def sentence(self, message: str) -> str:
        return f"{self.name}: {message}."
