"""puzz.link URLs and Tatham game IDs, in and out."""

import re
from urllib.parse import unquote

from solver.board import BLOCK, CLUES, OPEN, Board, BoardError, check_size

_URL = re.compile(r"(https?://|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/[^\s?#]*[?#])\S*", re.IGNORECASE)
_TATHAM = re.compile(r"([0-9]+)x([0-9]+)(?:[a-z][0-9]*)*([:#])(\S*)")
_AKARI = re.compile(r"(akari|lightup|bijutsukan)(_edit|_play)?", re.IGNORECASE)
_TATHAM_GAME = re.compile(r"/puzzles/(?:js|java)/(\w+)\.html")


def is_link(text: str) -> bool:
    """Whether the text is meant as a URL or game ID, valid or not."""
    return bool(_URL.fullmatch(text) or (_TATHAM.fullmatch(text) and not re.fullmatch("[0-4x#.]{1,4}", text)))


def parse_link(text: str) -> Board:
    text = unquote(text)
    if game_id := _TATHAM.fullmatch(text):
        return _from_tatham(game_id)
    address, _, fragment = text.partition("#")
    if (game := _TATHAM_GAME.search(address)) and game[1] != "lightup":
        raise BoardError(f"the link is for another puzzle ({game[1][:30]}); give an Akari (Light Up) link")
    if game_id := _TATHAM.fullmatch(fragment):
        return _from_tatham(game_id)
    return _from_puzzlink(address.partition("?")[2])


def to_puzzlink(board: Board) -> str:
    def encoded(run: re.Match[str]) -> str:
        if run[0] == BLOCK:
            return "."
        if run[0][0] == OPEN:
            return chr(ord("f") + len(run[0]))
        return f"{int(run[0][0]) + 5 * (len(run[0]) - 1):x}"

    # The site counts what lies past the end as open cells after the last clue.
    cells = re.sub(r"([0-4])\.?$", r"\1..", "".join(board.rows))
    body = re.sub(r"[0-4]\.{0,2}|\.{1,20}|#", encoded, cells)
    return f"https://puzz.link/p?akari/{board.width}/{board.height}/{body}{'/' * body.endswith('.')}"


def to_tatham(board: Board) -> str:
    body = re.sub(r"\.{1,26}", lambda run: chr(ord("a") + len(run[0]) - 1), "".join(board.rows))
    return f"{board.width}x{board.height}:{body.replace(BLOCK, 'B')}"


def _from_puzzlink(query: str) -> Board:
    query = next((part for part in query.split("&") if "/" in part), "").removesuffix("=")
    name, *parts = query.split("/")
    if not name:
        raise BoardError("the link holds no puzzle, and links are never fetched; give a puzz.link URL, or a screenshot")
    if not _AKARI.fullmatch(name):
        raise BoardError(f"the link is for another puzzle ({name[:30]}); give an Akari (Light Up) link")
    if parts and not parts[0].isdigit():
        del parts[0]
    if len(parts) < 3 or not re.fullmatch("[0-9]+/[0-9]+", "/".join(parts[:2])):
        raise BoardError("the link lacks its width, height or cells; copy the whole link again")
    height, width = _size(parts[1], parts[0])
    cells = "".join(map(_puzzlink_cells, parts[2]))
    overrun = re.search(r"(?<=[0-4])\.{1,2}$", cells)
    return _cut_into_rows(cells[: max(overrun.start(), height * width)] if overrun else cells, height, width)


def _puzzlink_cells(letter: str) -> str:
    if letter in "0123456789abcde":
        opens, clue = divmod(int(letter, 16), 5)
        return str(clue) + OPEN * opens
    if "g" <= letter <= "z":
        return OPEN * (ord(letter) - ord("f"))
    if letter == ".":
        return BLOCK
    raise BoardError(f"the link holds {letter!r}, which stands for no Akari cell; copy the link again")


def _from_tatham(game_id: re.Match[str]) -> Board:
    if game_id[3] == "#":
        raise BoardError("this is a random seed, not a board; copy the game ID (Game, Specific) instead")
    height, width = _size(game_id[2], game_id[1])
    return _cut_into_rows("".join(map(_tatham_cells, game_id[4])), height, width)


def _tatham_cells(letter: str) -> str:
    if "a" <= letter <= "z":
        return OPEN * (ord(letter) - ord("a") + 1)
    if letter in CLUES + "B":
        return letter.replace("B", BLOCK)
    raise BoardError(f"the game ID holds {letter!r}, which stands for no Light Up cell; check that it is for Light Up")


def _size(height: str, width: str) -> tuple[int, int]:
    size = int(height[:12]), int(width[:12])
    check_size(*size)
    return size


def _cut_into_rows(cells: str, height: int, width: int) -> Board:
    if len(cells) != height * width:
        raise BoardError(f"it describes {len(cells)} cells where its size needs {height * width}; copy all of it again")
    return Board(tuple(cells[start : start + width] for start in range(0, len(cells), width)))
