"""Writes to the terminal safely: no control characters from outside, and nothing that its encoding lacks."""

import logging
import os
import re
import sys
from dataclasses import dataclass
from typing import TextIO

import click

from akari_lens.languages import _
from solver.board import BLOCK, CROSS, LAMP, Board, Cell
from vision.errors import UnwritableError, cause_of

_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAINER = str.maketrans({"‘": "'", "\N{RIGHT SINGLE QUOTATION MARK}": "'", "—": "-", "«": '"', "»": '"'})
BAR = 24  # characters

# The 256-colour palette
BLACK = 16
WHITE = 231
DIM = 244
UNLIT = (255, 253)
LIT = (230, 229)
LAMP_CELL = 220
ALERT = 203
FOCUS = 117


def take_over_streams() -> None:
    """Standard error becomes ours alone: C libraries print raw remarks there about files that we report on anyway."""
    nowhere = open(os.devnull, "w")  # noqa: SIM115
    sys.stdout = sys.stdout or nowhere
    sys.stderr = sys.stderr or nowhere
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # an older console prints colour codes as text until it is asked not to
    else:
        sys.stderr = os.fdopen(os.dup(sys.stderr.fileno()), "w", 1, sys.stderr.encoding, "backslashreplace")
        os.dup2(nowhere.fileno(), 2)


class Log(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        first, *others = self.format(record).split("\n")
        write("\n".join(map(safe, (f"[{record.relativeCreated:.0f} ms] {first}", *others))), sys.stderr)


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def write(text: str, stream: TextIO | None = None, ends_line: bool = True) -> None:
    stream = stream or sys.stdout
    encoding = stream.encoding or "ascii"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_PLAINER).encode(encoding, "backslashreplace").decode(encoding)
    try:
        click.echo(text, stream, ends_line)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python would fail again as it exits
        if isinstance(error, BrokenPipeError):
            raise
        raise UnwritableError(
            _("the results cannot be written ({cause}); send them somewhere else").format(cause=cause_of(error))
        ) from None


def warn(sentence: str) -> None:
    write(f"akari: {safe(sentence)}", sys.stderr)


def is_colourful(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def board_text(board: Board, alerts: set[Cell], focus: set[Cell], stream: TextIO | None = None) -> str:
    """In colour with row and column numbers on a terminal; otherwise plain board text."""
    stream = stream or sys.stdout
    if not is_colourful(stream):
        return str(board)
    lit = {cell for lamp in board.lamps for cell in board.seen_from(lamp)}
    symbols = {LAMP: "●", CROSS: "×"} if stream.encoding.lower().startswith("utf") else {LAMP: "*", CROSS: "+"}

    def drawn(cell: Cell) -> str:
        value = board[cell]
        is_open = board.is_open(cell)
        ground = LAMP_CELL if value == LAMP else (LIT if cell in lit else UNLIT)[sum(cell) % 2] if is_open else BLACK
        ground = ALERT if cell in alerts else FOCUS if cell in focus else ground
        symbol = symbols.get(value, " " if is_open or (value == BLOCK and ground == BLACK) else value)
        return click.style(f" {symbol} ", WHITE if ground == BLACK else BLACK, ground, bold=True)

    heading = click.style("    " + "".join(f"{c % 100:>2} " for c in range(1, board.width + 1)), DIM)
    rows = (
        click.style(f"{r + 1:>3} ", DIM) + "".join(drawn((r, c)) for c in range(board.width))
        for r in range(board.height)
    )
    return "\n".join([heading, *rows])


@dataclass
class ProgressLine:
    """A bar on a terminal's last line, for several inputs or for several pages of one."""

    total: int  # inputs
    done: int = 0
    shown: int = 0  # characters

    def show(self) -> None:
        if self.done < self.total > 1:
            self._draw(0, "")

    def show_pages(self, done: int, total: int) -> None:
        if total > 1:
            self._draw(done / total, _("page {number} of {count}").format(number=done, count=total))

    def clear(self) -> None:
        if self.shown:
            click.echo(f"\r{' ' * self.shown}\r", sys.stderr, nl=False)
            self.shown = 0

    def _draw(self, share_of_next: float, pages: str) -> None:
        if sys.stderr.isatty():
            bar = "#" * int(BAR * (self.done + share_of_next) / self.total)
            inputs = f"{self.done}/{self.total} " if self.total > 1 else ""
            line = f"[{bar:<{BAR}}] {inputs}{pages}".ljust(self.shown)
            click.echo(f"\r{line}", sys.stderr, nl=False)
            self.shown = len(line)
