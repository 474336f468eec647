"""Light Up, from Simon Tatham's puzzle collection: game IDs, the text that Copy gives, and save files."""

import re
from functools import cache

from solver.board import BLOCK, CLUES, CROSS, LAMP, OPEN, Board, BoardError, Cell
from solver.formats.packed import another_puzzle, cut_into_rows, stated_size
from solver.language import _

GAME_ID = re.compile(r"([0-9]+)x([0-9]+)(?:[a-z][0-9]*)*([:#])(\S*)")

_COPIED_RULE = r" *(?:\+-)+\+ *"
_COPIED_GRID = re.compile(rf"^{_COPIED_RULE}(?:\n *(?:\|[ .#0-4Lx])+\| *\n{_COPIED_RULE})+$", re.MULTILINE)
_COPIED_CELLS = {" ": OPEN, "L": LAMP, "x": CROSS}
_MOVE = re.compile(r"([LI])([0-9]{1,3}),([0-9]{1,3})")


def to_tatham(board: Board) -> str:
    body = re.sub(r"\.{1,26}", lambda run: chr(ord("a") + len(run[0]) - 1), "".join(board.rows))
    return f"{board.width}x{board.height}:{body.replace(BLOCK, 'B')}"


def from_game_id(text: str) -> Board:
    game_id = GAME_ID.fullmatch(text)
    if not game_id:
        raise BoardError(_("it lacks the board's size or cells; copy or save it again"))
    if game_id[3] == "#":
        raise BoardError(_("this is a random seed, not a board; copy the game ID (Game, Specific) instead"))
    height, width = stated_size(game_id[2], game_id[1])
    return cut_into_rows("".join(map(_cells, game_id[4])), height, width)


@cache
def _cells(letter: str) -> str:
    if "a" <= letter <= "z":
        return OPEN * (ord(letter) - ord("a") + 1)
    if letter in CLUES + "B":
        return letter.replace("B", BLOCK)
    raise BoardError(
        _("the game ID holds {symbol!r}, which stands for no Light Up cell; check that it is for Light Up").format(
            symbol=letter
        )
    )


def respell_copied_grids(text: str) -> str:
    """The text with each grid from Copy in the symbols of board text, and every character in its place."""

    def respell(grid: re.Match[str]) -> str:
        if "." in grid[0] and "L" not in grid[0]:  # Copy's dot is a lit cell, so this grid was typed
            return grid[0]
        return re.sub(r"(?<=\|)[ Lx](?=\|)", lambda cell: _COPIED_CELLS[cell[0]], grid[0])

    return _COPIED_GRID.sub(respell, text)


def from_save_file(texts: list[str]) -> Board:
    """The game as it stood when saved. Each line is `KEY:length:value`."""
    entries = [(key.strip(), rest.partition(":")[2].strip()) for key, _colon, rest in (t.partition(":") for t in texts)]
    header = dict(entries)
    if header.get("GAME", "Light Up") != "Light Up":
        raise another_puzzle(header["GAME"])
    moves = [(key, value) for key, value in entries if key in ("MOVE", "SOLVE", "RESTART")]
    # States count from 1, the empty board. The moves past this one were undone.
    position = header.get("STATEPOS", "")
    if "DESC" not in header or not re.fullmatch("[1-9][0-9]{0,8}", position) or int(position) > len(moves) + 1:
        raise BoardError(_("the save file is cut short; save the game again"))

    board = from_game_id(f"{header.get('CPARAMS') or header.get('PARAMS')}:{header['DESC']}")
    marks: dict[Cell, str] = {}
    for key, value in moves[: int(position) - 1]:
        if key == "RESTART":
            marks.clear()
            continue
        for toggle in value.split(";"):
            if toggle != "S":  # which only says that Solve made the move
                cell, mark = _toggled(board, toggle)
                marks[cell] = OPEN if marks.get(cell) == mark else mark
    return board.changed(marks)


def _toggled(board: Board, toggle: str) -> tuple[Cell, str]:
    move = _MOVE.fullmatch(toggle)
    cell = (int(move[3]), int(move[2])) if move else None
    if not move or not cell or not board.is_open(cell):
        raise BoardError(
            _("the save file holds a move that cannot be made ({move!r}); save the game again").format(move=toggle[:30])
        )
    return cell, LAMP if move[1] == "L" else CROSS
