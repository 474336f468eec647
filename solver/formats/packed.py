"""What links and game IDs share: a stated size, and all the cells in one string."""

from solver.board import Board, BoardError, check_size


def stated_size(height: str, width: str) -> tuple[int, int]:
    size = int(height[:12]), int(width[:12])  # int() refuses thousands of digits
    check_size(*size)
    return size


def cut_into_rows(cells: str, height: int, width: int) -> Board:
    if len(cells) != height * width:
        raise BoardError(f"it describes {len(cells)} cells where its size needs {height * width}; copy all of it again")
    return Board(tuple(cells[start : start + width] for start in range(0, len(cells), width)))


def another_puzzle(name: str) -> BoardError:
    return BoardError(f"it is for another puzzle ({name[:30]}); give an Akari (Light Up)")
