"""The forms of pzprjs, the program behind puzz.link and pzv.jp: links, pzprv3 files, and Kanpen's links."""

import re
from functools import cache
from urllib.parse import quote

from solver.board import BLOCK, LAMP, OPEN, Board, BoardError
from solver.formats.lines import Line
from solver.formats.packed import another_puzzle, cut_into_rows, stated_size
from solver.formats.parsed import Parsed
from solver.formats.symbols import KANPEN, PZPRV3
from solver.formats.table import to_board
from solver.language import N_, _

AKARI = re.compile(r"(akari|lightup|bijutsukan)(_edit|_play)?", re.IGNORECASE)

_SITE = "https://puzz.link/p"
_SIZE_AND_CELLS = re.compile(r"(?:([^/0-9][^/]*|)/)?([0-9]+)/([0-9]+)/([^/]*)")  # after any flags
VARIANT = N_("the link asks for variant rules, but the board is taken under the usual ones")


def to_puzzlink(board: Board) -> str:
    """The link to the puzzle alone."""

    def encoded(run: re.Match[str]) -> str:
        if run[0] == BLOCK:
            return "."
        if run[0][0] == OPEN:
            return chr(ord("f") + len(run[0]))
        return f"{int(run[0][0]) + 5 * (len(run[0]) - 1):x}"

    # The site counts what lies past the end as open cells after the last clue.
    cells = re.sub(r"([0-4])\.?$", r"\1..", "".join(board.rows))
    body = re.sub(r"[0-4]\.{0,2}|\.{1,20}|#", encoded, cells)
    return f"{_SITE}?akari/{board.width}/{board.height}/{body}{'/' * body.endswith('.')}"


def to_puzzlink_with_marks(board: Board) -> str:
    if not board.lamps and not board.crosses:
        return to_puzzlink(board)
    query = quote(to_pzprv3(board).replace("\n", "/"))
    return f"{_SITE}?type=player&{query}//"


def to_pzprv3(board: Board) -> str:
    rows = str(board).translate(str.maketrans(BLOCK + LAMP, "-#")).split()
    return "\n".join(["pzprv3", "lightup", str(board.height), str(board.width), *(" ".join(row) + " " for row in rows)])


def from_puzzlink(name: str, data: str) -> Parsed:
    """The link whose query is `name/data`."""
    if not AKARI.fullmatch(name):
        raise another_puzzle(name)
    parts = _SIZE_AND_CELLS.match(data)
    if not parts:
        raise BoardError(_("the link lacks its width, height or cells; copy the whole link again"))
    height, width = stated_size(parts[3], parts[2])
    cells = "".join(map(_cells, parts[4]))
    count = height * width
    cells = cells[:count] + cells[count:].rstrip(BLOCK)  # the full stop of a sentence reads as a block
    overrun = re.search(r"(?<=[0-4])\.{1,2}$", cells)
    if overrun:
        cells = cells[: max(overrun.start(), count)]
    is_variant = (parts[1] or "").startswith("v:")
    return Parsed([cut_into_rows(cells, height, width)], [_(VARIANT)] if is_variant else [])


@cache
def _cells(letter: str) -> str:
    if letter in "0123456789abcde":
        opens, clue = divmod(int(letter, 16), 5)
        return str(clue) + OPEN * opens
    if "g" <= letter <= "z":
        return OPEN * (ord(letter) - ord("f"))
    if letter == ".":
        return BLOCK
    raise BoardError(
        _("the link holds {symbol!r}, which stands for no Akari cell; copy the link again").format(symbol=letter)
    )


def from_kanpen(name: str, data: str) -> Board:
    """The link to `name.html?problem=data`: rows, columns, and each row with `_` after each cell."""
    if not AKARI.fullmatch(name):
        raise another_puzzle(name)
    parts = re.fullmatch(r"([0-9]+)/([0-9]+)/(.*?)(?:/\.*)?", data)
    if not parts:
        raise BoardError(_("the link lacks its width, height or cells; copy the whole link again"))
    symbols = re.sub("[_/ ]", "", parts[3])
    unknown = next((symbol for symbol in symbols if symbol not in KANPEN), None)
    if unknown:
        raise BoardError(
            _("the link holds {symbol!r}, which stands for no Akari cell; copy the link again").format(symbol=unknown)
        )
    return cut_into_rows("".join(KANPEN[symbol] for symbol in symbols), *stated_size(parts[1], parts[2]))


def from_pzprv3(texts: list[str], first_number: int = 1) -> Board:
    """The file with these lines, or with one line that has slashes for line ends."""
    numbered = [(number, text) for number, text in enumerate(texts, first_number) if text.strip()]
    if "/" in numbered[0][1]:
        numbered = [(numbered[0][0], text) for text in numbered[0][1].split("/")]
    lines = [Line(number, text, list("".join(text.split()))) for number, text in numbered]
    header = [line.text.strip() for line in lines[1:4]]
    if header and not AKARI.fullmatch(header[0]):
        raise another_puzzle(header[0])
    if not re.fullmatch("[0-9]+ [0-9]+", " ".join(header[1:])):
        raise _cut_short(lines[0], _("the counts of rows and columns are missing"))
    height, width = stated_size(header[1], header[2])
    rows = lines[4 : 4 + height]  # what follows is greyed clues, notes and history
    if len(rows) < height or len(rows[0].fields) != width:
        raise _cut_short(
            lines[2], _("the cells do not fill the stated {height}x{width}").format(height=height, width=width)
        )
    return to_board(rows, PZPRV3, {})


def _cut_short(line: Line, cause: str) -> BoardError:
    return line.error(_("{cause}; save or copy the puzzle again").format(cause=cause))
