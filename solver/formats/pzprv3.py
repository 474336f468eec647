"""pzprjs's file form."""

from solver.board import BLOCK, LAMP, Board


def to_pzprv3(board: Board) -> str:
    cells = str(board).translate(str.maketrans(BLOCK + LAMP, "-#"))
    rows = [" ".join(row) + " " for row in cells.split()]
    return "\n".join(["pzprv3", "lightup", str(board.height), str(board.width), *rows])
