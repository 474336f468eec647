"""The Akari puzzle: boards, their text forms and their solutions. It knows nothing of pictures."""

from solver.board import Board, BoardError
from solver.formats import parse_board
from solver.search import Result, solve

Board.parse = staticmethod(parse_board)

__all__ = ["Board", "BoardError", "Result", "solve"]
