"""Cuts a text into lines and fields, and tells its rows from its titles, sizes and gaps."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from solver.board import LAMP, BoardError
from solver.formats.parsed import DOUBT_LINE
from solver.formats.symbols import LOOK_ALIKES, OPEN_SYMBOLS, TYPED, Vocabulary, column_labels
from solver.language import _

PLAIN_ROW = re.compile(r"[.#0-4*+]+")
SAVED_TITLE = re.compile(r"Board [0-9]+ of |[^\W\d_]{4,} [0-9]+ — ")  # as `akari read` prints it, in any language
SIZE = re.compile(r'([\s"|,;]*+[0-9]{1,9} *[xX×] *|[ "|]*+[0-9]{1,9}("?[,;\t] *"?| +))[0-9]{1,9}[\s"|,;]*')
_DATE = r"[0-9]{4}([-./][0-9]{2}){2}|([0-9]{1,2}[-./]){2}([0-9]{2}){1,2}"
NUMBER = re.compile(rf"(# ?)?[0-9]+(\.|[:/][0-9]+)?|{_DATE}")

_TAG = r"\[/?(?:code|pre|quote)\]|</?(?:code|pre|br) ?/?>"
_FENCE = re.compile(rf"\s*+((```+|~~~+) *+\w*|({_TAG})+)\s*", re.IGNORECASE)
_MARKUP = re.compile(rf"^( *+>)+|{_TAG}|`|&nbsp;|\\(?=[#*_.+-]|$)|^ *+[-*•](?= `?(?=.*\.)[.#0-4*+]{{3,}}`? *$)", re.I)
_BOLD_FIELD = re.compile(r"(?<=\|) *+\*\*([^|*]+)\*\*(?= *\|)")
_FLOAT = re.compile(r"^([0-9]{1,3})([.,]0+|([.,]0+)?[eE]\+00)$")  # as a data frame or a number format writes it
_RULE = re.compile(r"(?=.*[-=])[\s|+:=-]+")
_JOINTED_RULE = re.compile(r"\s*+(\+-+)+\+\s*")
_ORNAMENT = re.compile(r"[*_ ]+|\+1|[A-Z]")
_WORD = re.compile(r"[A-Za-z]{3}|[A-Za-z]{2} [A-Za-z]|\bNo\b|[^\W\d_A-Za-z]{2}")

# An empty line has separators and nothing else. An aside is a row or a title, as the rows around it will tell.
Kind = Literal["row", "empty", "title", "size", "blank", "rule", "aside"]


class Line(NamedTuple):
    number: int  # from 1
    text: str
    fields: list[str]  # without the spaces and quotes around them, and with a symbol for each word for a cell
    separator: str = ""  # none, where that is a space or nothing
    has_cell_word: bool = False
    kind: Kind = "row"
    as_typed: str = ""  # for a title, in which № or … is no slip

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    @property
    def shape(self) -> list[int]:
        return [len(field) or 1 for field in self.fields]

    def error(self, message: str) -> BoardError:
        return BoardError(_("line {line}: ").format(line=self.number) + message)


def classify(texts: list[str], words: Vocabulary) -> list[Line]:
    lines = list[Line]()
    is_saved = False  # so a line of cells is a row, whatever else it looks like
    for number, text in enumerate(_without_senders(texts), 1):
        is_next = is_saved and (lines[-1].kind != "row" or len(lines[-1].text) == len(text))
        if PLAIN_ROW.fullmatch(text) and (is_next or ("." in text and not NUMBER.fullmatch(text))):
            lines.append(Line(number, text, [text]))
        else:
            line = _split(number, text, words)
            lines.append(line._replace(kind=_kind(line, words)))
            is_saved = lines[-1].kind == "size" or is_ours(line)
    return _settled(lines)


def is_ours(line: Line) -> bool:
    """Whether `akari read` wrote it above a board."""
    return bool(SAVED_TITLE.match(line.text) or DOUBT_LINE.match(line.text))


def is_fence(line: Line) -> bool:
    return bool(_FENCE.fullmatch(line.text))


def holds_word(text: str) -> bool:
    """Other than a run of cells, or a spreadsheet's error such as #REF!"""
    return bool(_WORD.search(text)) and not re.fullmatch(r"#[A-Z/0]+[!?]?|[\W\d_XxBbOo]+", text)


def _without_senders(texts: list[str]) -> Iterator[str]:
    """A chat puts its sender's name on the same line as the first row."""
    for above, text, below in zip(["", *texts], texts, [*texts[1:], ""], strict=False):
        row = text.rstrip().rpartition(": ")[2]
        is_first = ": " in text and "." in row and len(above.strip()) != len(row) == len(below.strip())
        is_row = is_first and PLAIN_ROW.fullmatch(row + below.strip()) and not NUMBER.fullmatch(row)
        yield row if is_row and not SAVED_TITLE.match(text) else text


def _split(number: int, text: str, words: Vocabulary) -> Line:
    """Fields lie between the line's commonest separator, and between spaces."""
    as_typed = _without_markup(text)
    # NFKC undoes autocorrection, as of three dots.
    text = _without_markup(unicodedata.normalize("NFKC", text).translate(LOOK_ALIKES))
    separator = max("|;,\t", key=text.count)
    if separator in text:
        pieces = [piece.strip(" \t\"',;[]") for piece in text.split(separator)]
        if len(pieces) > 2 + (separator == "|"):
            pieces = [_FLOAT.sub(r"\1", piece) for piece in pieces]
        fields = [field for piece in pieces for field in ([piece] if holds_word(piece) else piece.split() or [""])]
    else:
        separator = ""
        fields = words.spaced_field.findall(text)
    symbols = [words.cells.get(field.lower(), field) for field in fields]
    return Line(number, text, symbols, separator, symbols != fields, as_typed=as_typed)


def _without_markup(text: str) -> str:
    return text if _FENCE.fullmatch(text.lstrip("> ")) else _BOLD_FIELD.sub(r"\1", _MARKUP.sub("", text))


def _kind(line: Line, words: Vocabulary) -> Kind:
    """As far as the line alone tells."""
    filled = line.filled
    if not filled:
        return "empty" if line.separator else "blank"
    if is_ours(line) or is_fence(line):
        return "title"
    if SIZE.fullmatch(line.text):
        return "size"
    if _RULE.fullmatch(line.text):
        return "rule"
    if len(column_labels(line.fields)) > 2 or words.label.fullmatch(filled[0]):
        return "row"
    worded = sum(map(holds_word, filled))
    if worded and line.separator:
        return "row" if filled[0] in TYPED or sum(field in TYPED for field in filled) > worded else "title"
    if worded:
        return "row" if line.text.count(".") > sum(map(str.isalpha, line.text)) + 1 else "title"
    if line.separator and (len(filled) > 1 or not line.fields[0]):
        return "row"
    text = " ".join(filled)
    if NUMBER.fullmatch(text):
        return "aside"
    is_foreign = 2 * sum(symbol in TYPED for symbol in text) <= len(text.replace(" ", ""))
    is_phrase = line.has_cell_word and len(filled) <= 3  # such as `Block 3`, or `X - block`
    return "aside" if is_phrase or _ORNAMENT.fullmatch(text) or (is_foreign and "." not in text) else "row"


def _settled(lines: list[Line]) -> list[Line]:
    """An aside, a size or a rule is a row if it could be one, and is typed just as the nearest row is."""
    rows = [line for line in lines if line.kind == "row"]
    used = {symbol for row in rows for field in row.fields if not holds_word(field) for symbol in field or " "}
    has_dashes = "-" in used or used.isdisjoint({*OPEN_SYMBOLS, " "})
    spellings = {word for row in rows if row.has_cell_word for word in re.findall(r"\w+", row.text)}

    def settled(line: Line, above: Line | None, below: Line | None) -> Line:
        if line.kind not in ("aside", "size", "rule"):
            return line
        if any(row and _counts_on(line, row) for row in (above, below)):
            return line._replace(kind="row")
        is_alike = any(row and row.shape == line.shape for row in (above, below))
        if line.kind == "aside":
            word = line.text.strip(' \t"|,;')
            is_caption = line.has_cell_word and line.separator and word.istitle() and word not in spellings  # `Lamp,,,`
            is_number = len(word) > 1 and NUMBER.fullmatch(word) and re.search("[5-9/]", word)
            is_title = is_number or (rows and not is_alike) or (is_caption and (not above or line.fields[0] == LAMP))
            return line._replace(kind="title" if is_title else "row")
        if not set("".join(line.fields)) <= TYPED.keys() - ({"x", "X"} - used):
            return line
        if line.kind == "rule":
            is_alike = (is_alike or not rows) and has_dashes and not _JOINTED_RULE.fullmatch(line.text)
        return line._replace(kind="row") if is_alike else line

    return list(map(settled, lines, _last_rows(lines), reversed(list(_last_rows(reversed(lines))))))


def _counts_on(line: Line, row: Line) -> bool:
    """Whether it is a spreadsheet's row with little but its number in it, as `10,,,` is below row 9."""
    labels = [each.filled[0] for each in (line, row)]
    if not (
        line.text.count(line.separator) + 1 == len(line.fields)
        and all(re.fullmatch("[0-9]{1,3}", label) for label in labels)
    ):
        return False
    return int(labels[0]) > 4 and 0 < abs(int(labels[0]) - int(labels[1])) <= abs(line.number - row.number)


def _last_rows(lines: Iterable[Line]) -> Iterator[Line | None]:
    last = None
    for line in lines:
        last = line if line.kind == "row" else last
        yield last
