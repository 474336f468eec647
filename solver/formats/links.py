"""Finds links and game IDs in text, and reads the puzzle that each holds. Nothing is ever fetched."""

import re
from urllib.parse import unquote

from solver.board import BoardError
from solver.formats.packed import another_puzzle
from solver.formats.parsed import Parsed
from solver.formats.pzprjs import AKARI, VARIANT, from_kanpen, from_puzzlink, from_pzprv3
from solver.formats.tatham import GAME_ID, from_game_id
from solver.language import _

# What can be one link: it ends at a space, a quote, a bracket, Markdown's marks, or anything but ASCII.
_TOKEN = re.compile(r"[A-Za-z0-9!#$%&+,./:;=?@_~-]+")
_URL = re.compile(r"(https?://|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/[^\s?#]*[?#])\S*", re.IGNORECASE)
_MOST_WRAPPINGS = 3  # each link around a link escapes it once more

# These look anywhere in a link, so they find a puzzle also in a link that another one wraps.
_PZPRV3 = re.compile(r"[?&](v:[^/&]*/)?(pzprv3[.0-9]*/[^&]*)")
_KANPEN = re.compile(r"/(\w+)\.html\?(problem|pzpr)=([^&#]*)")
_PUZZLINK = re.compile(
    rf"(?:[?&]|^(?={AKARI.pattern}/[0-9]+/[0-9]+/))"  # the second has lost its host
    rf"(?P<name>{AKARI.pattern}|[\w-]+(?=(/[^/&?]*)?/[0-9]+/[0-9]+/))/(?P<data>[^&#=?,;]*)",
    re.IGNORECASE,
)
_TATHAM = re.compile(  # on Tatham's site, in puzzles-web's query, in the Android app's link, or after any #
    r"(?:/puzzles/(?:js|java)/(\w+)\.html[^#/]*#|/(\w+)/?\?(?:[^#?]*&)?id=|sgtpuzzles:(\w+):|#)"
    r"(?P<id>[0-9]+x[0-9][a-z0-9]*[:#][^&,;]*)"
)
_LABEL = re.compile(r"\[[^][]*\](?=\(http)|(?<=>)[^<>]*(?=</a>)")  # of a link in Markdown or HTML


def is_link(text: str) -> bool:
    """Whether the text is meant as a URL or game ID, valid or not, or has a puzzle's URL in it."""
    return bool(_URL.fullmatch(text)) or _is_game_id(text) or any("/" in link for link in puzzle_links(text))


def holds_url(text: str) -> bool:
    return bool(_URL.fullmatch(text.strip().strip("<>\"'"))) or "http://" in text or "https://" in text


def puzzle_links(text: str) -> list[str]:
    """The links and game IDs in a line that are meant to hold a puzzle, valid or not, as they are written."""
    for part in (_LABEL.sub(" ", text), text):  # a link's label repeats its address, and may cut it short
        links = [token for token in _TOKEN.findall(part) if _holds_puzzle(token)]
        if links:
            return links
    return []


def with_links_as_words(text: str) -> str:
    return _TOKEN.sub(lambda token: "link" if _holds_puzzle(token[0]) else token[0], text)


def parse_link(link: str) -> Parsed:
    """The puzzle in one of `puzzle_links`."""
    link = _bare(link)
    file = _PZPRV3.search(link)
    if file:
        return Parsed([from_pzprv3([file[2]])], [_(VARIANT)] if file[1] else [])
    kanpen = _KANPEN.search(link)
    if kanpen:
        name, form, data = kanpen.group(1, 2, 3)
        return from_puzzlink(name, data) if form == "pzpr" else Parsed([from_kanpen(name, data)])
    tatham = _TATHAM.search(link)
    if tatham:
        name = tatham[1] or tatham[2] or tatham[3] or "lightup"
        if not AKARI.fullmatch(name):
            raise another_puzzle(name)
        return Parsed([from_game_id(tatham["id"].rstrip("."))])
    puzzlink = _PUZZLINK.search(link)
    if puzzlink:
        return from_puzzlink(puzzlink["name"], puzzlink["data"])
    return Parsed([from_game_id(link.rstrip("."))])


def no_puzzle(text: str) -> BoardError:
    if "penpa" in text.lower():
        return BoardError(_("it is a Penpa+ link, which is not read; give a puzz.link URL, or a screenshot"))
    return BoardError(_("the link holds no puzzle, and links are never fetched; give a puzz.link URL, or a screenshot"))


def _holds_puzzle(token: str) -> bool:
    if "x" not in token and "/" not in token and "%" not in token:  # most rows, quickly
        return False
    link = _bare(token)
    return _is_game_id(link) or any(form.search(link) for form in (_PZPRV3, _KANPEN, _TATHAM, _PUZZLINK))


def _is_game_id(text: str) -> bool:
    return bool(GAME_ID.fullmatch(text)) and not re.fullmatch("[0-4x#.*+-]+", text)


def _bare(link: str) -> str:
    for _wrapping in range(_MOST_WRAPPINGS):
        link = unquote(link)
    return link.replace("&amp;", "&").rstrip(",;:!?")  # a sentence's full stop stays, as it may be a cell
