"""What the routes accept."""

from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field

from akari_lens import arguments
from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.check import Check
from akari_lens.commands.hint import Hint
from akari_lens.commands.read import Read
from akari_lens.commands.solve import Solve
from solver import Board, BoardError
from solver.board import Cell
from vision.errors import TooLargeError, UsageError
from vision.files.limits import MAX_PICTURE_SIDE
from vision.grids.lattice import Lattice
from vision.options import Options

SECONDS_A_BOARD = 8.0
MAX_UPLOAD_PAGES = 60
MAX_CELLS = 128 * 128  # of a given size; more would fill the memory, and then miss the deadline

CommandName = Literal["solve", "read", "hint", "check"]
Coordinate = Annotated[float, Field(ge=-MAX_PICTURE_SIDE, le=2 * MAX_PICTURE_SIDE)]


class Asking(BaseModel):
    lang: Literal["en", "uz"] = "en"
    steps: int = Field(1, ge=1, le=100_000)

    def asked(self, name: CommandName) -> Command[Answer]:
        commands = (Solve(self.lang), Read(self.lang), Hint(self.lang, self.steps), Check(self.lang))
        return next(command for command in commands if command.name == name)


class Query(Asking):
    """The command line's options, for a file in the request's body."""

    name: str = Field("upload", max_length=290)
    board: int | None = Field(None, ge=1)
    page: int = Field(1, ge=1)
    size: str | None = None
    corners: str | None = None

    def options(self) -> Options:
        try:
            size = arguments.size(self.size) if self.size else None
            corners = arguments.corners(self.corners) if self.corners else None
        except ValueError as error:
            raise UsageError(str(error)) from None
        if size and size[0] * size[1] > MAX_CELLS:
            raise TooLargeError(f"a grid of {self.size} has over {MAX_CELLS:,} cells; use the command line")
        # Not "auto": Tesseract works through files, and no part of a picture may touch the disk.
        return Options("builtin", SECONDS_A_BOARD, self.board, {}, size, corners, most_pages=MAX_UPLOAD_PAGES)


class Play(Asking):
    """One board as it stands in the page."""

    command: CommandName
    cells: list[str]  # board text, with the player's marks
    in_picture: list[str]  # the same, as the picture shows it
    nodes: list[list[tuple[Coordinate, Coordinate]]]
    page: int | None = None
    uncertain: bool = False
    doubtful: list[Cell] = []
    doubtful_marks: list[Cell] = []

    def parsed(self) -> tuple[Board, Board, Lattice]:
        try:
            board, in_picture = Board.from_marked(self.cells), Board.from_marked(self.in_picture)
        except BoardError as error:
            raise UsageError(str(error)) from None
        fits = [len(row) for row in self.nodes] == [board.width + 1] * (board.height + 1)
        on_board = all(0 <= r < board.height and 0 <= c < board.width for r, c in self.doubtful + self.doubtful_marks)
        if not fits or not on_board or (in_picture.height, in_picture.width) != (board.height, board.width):
            raise UsageError("the cells, nodes and doubtful cells do not fit one board; send them as they were given")
        return board, in_picture, Lattice(np.array(self.nodes))


class Download(BaseModel):
    boards: list[Play] = Field(min_length=1, max_length=200)
