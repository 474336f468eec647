"""Reads boards as people type them, by the grammar in docs/formats.md. What could be two boards is refused.

text  = { title | gap | board }
board = [ size ] [ column labels ] row { [ gap ] row }
row   = [ row label ] cell { cell }
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from solver.board import Board, BoardError
from solver.formats import sheets
from solver.formats.gaps import GROUP, parted
from solver.formats.lines import NUMBER, PLAIN_ROW, SIZE, Line, holds_word, is_fence, is_ours
from solver.formats.parsed import DOUBT_LINE, Doubt, Parsed
from solver.formats.symbols import JANKO, OPEN_SYMBOLS
from solver.formats.table import SMALLEST, Table, as_table, cut_into_cells, typed_board
from solver.language import _

_TITLE_WORD = re.compile(r"\b(akari|light ?up|puzzle|board|title|level|no|easy|medium|hard)(?![a-z])", re.IGNORECASE)
_UNDERLINE = re.compile(r"\s*([-_*+#])\1+\s*")


@dataclass
class Section:
    """The lines from one title or size to the next."""

    titles: list[Line] = field(default_factory=list)
    size: Line | None = None
    lines: list[Line] = field(default_factory=list)
    has_rows: bool = False
    footer: Line | None = None  # the first line of the next section
    width_below: int = 0  # in fields, of the next section's rows


def to_text(board: Board) -> str:
    """Board text, with a size line where an outer row or column could be taken for a number."""
    text = str(board)
    return text if is_plain(text.split()) else f"{board.height}x{board.width}\n{text}"


def is_plain(rows: list[str]) -> bool:
    """Whether these rows of board text can be nothing else."""
    is_small = min(len(rows), len(rows[0])) < SMALLEST
    return is_small or not (_are_numbered(rows) or any(NUMBER.fullmatch(row) for row in (rows[0], rows[-1])))


def parse_typed(lines: list[Line]) -> Parsed:
    parsed = Parsed([])
    sections = _sections(lines)
    above = None
    for section in sections:
        first = len(parsed.boards) + 1
        for table, is_stated in _tables(section) if section.has_rows else ():
            parsed.boards.append(typed_board(table, is_stated))
            if not is_stated:
                parsed.warnings.extend(_check_shape(table, section, above, is_alone=len(sections) == 1))
            above = table, bool(section.titles)
        if not parsed.boards:
            break
        number = min(first, len(parsed.boards))  # a doubt below the last board is that board's
        for line in section.titles:
            if DOUBT_LINE.match(line.text):
                parsed.doubts[number] = parsed.doubts.get(number, Doubt()).and_line(
                    line.text, parsed.boards[number - 1]
                )
            elif section.has_rows and line.text.strip(' \t,;|#"')[:1].isalnum():  # unlike a fence or an ornament
                parsed.titles[number] = line.text.strip(' \t,;|#"')
    if not parsed.boards and sections[0].size:
        raise sections[0].size.error(_("this is a size, but no row follows it; type the rows under it"))
    if not parsed.boards:
        raise BoardError(_("the text holds no board; type one row a line, with '.' for open, '#' for a block and 0-4"))
    return parsed


def _sections(lines: list[Line]) -> list[Section]:
    """All but the last have rows."""
    sections = [Section()]
    for line in lines:
        if line.kind in ("title", "size") and sections[-1].has_rows:
            sections[-1].footer = line
            sections.append(Section())
        section = sections[-1]
        if line.kind == "title":
            section.titles.append(line)
            section.lines = []  # empty rows only space the titles
        elif line.kind == "size":
            section.size = line
            section.lines = []
        else:
            section.lines.append(line)
            section.has_rows |= line.kind == "row" or (line.kind == "empty" and section.size is not None)
            if line.kind == "row" and len(sections) > 1:
                sections[-2].width_below = len(line.fields)
    return sections


def _tables(section: Section) -> Iterator[tuple[Table, bool]]:
    """Each with whether its size is stated, as a title of ours does too."""
    lines, is_sheet = _as_rows(_without_frame(section))
    stated = section.size
    is_saved = any(map(is_ours, section.titles))
    for part in parted(lines, is_sheet, stated and _size(stated)):
        if len(part) > 1 and SIZE.fullmatch(part[0].text) and _size(part[0]) == _shape(as_table(part[1:], is_sheet)):
            stated, *part = part  # it was typed just like a row
        table = as_table(sheets.without_notes(part), is_sheet)
        if stated or (is_saved and all(PLAIN_ROW.fullmatch(line.text) for line in part)):
            yield _of_size(table, stated) if stated else table, True
        elif is_sheet:
            has_one_below = part[-1] == lines[-1] and section.width_below == table.width
            yield from ((each, False) for each in sheets.squares(table, has_one_below))
        else:
            _check_spare_fields(table, part)
            yield table, False
        stated = None
        is_saved = False


def _without_frame(section: Section) -> list[Line]:
    lines = section.lines
    barred = [line for line in lines if line.separator == "|"]
    if not barred or any(
        len(row.fields) < 3 or row.fields[0] or row.fields[-1] for row in barred if row.kind != "rule"
    ):
        return lines
    if all(row.kind != "rule" and "||" in row.text and len(row.fields) == len(barred) for row in barred):
        if not section.size:  # the outer bars may as well stand beside a square's open columns
            raise sheets.frame_or_cells(Table(barred, True))
        return lines
    return [line._replace(fields=line.fields[1:-1]) if line.separator == "|" else line for line in lines]


def _as_rows(lines: list[Line]) -> tuple[list[Line], bool]:
    """With whether they are a spreadsheet's. In any other table, a line of separators is a blank one."""
    rows = [line for line in lines if line.kind == "row"] or lines
    fields = [field for row in rows for field in row.fields if not holds_word(field)]
    symbols = "".join(field for field in fields if not re.fullmatch(r"[0-9]+(\.[0-9]*)?|-[0-9]+", field))
    dashes = symbols.count("-")  # a few among many empty fields may as well be blocks
    has_symbol = not (OPEN_SYMBOLS - {"-"}).isdisjoint(symbols) or dashes > fields.count("")
    has_symbol |= 2 * dashes > len(fields) - fields.count("")
    separators = {row.separator for row in rows} - {""}
    is_sheet = bool(separators) and not has_symbol and ("" in fields or all(len(field) < 2 for field in fields))
    is_packed = not separators or all(row.text.count("|") == 2 for row in rows)
    if is_packed and OPEN_SYMBOLS.isdisjoint("".join(fields)):
        _check_spaces(rows)
    spare = [line.kind == "empty" and not (is_sheet and line.separator in separators) for line in lines]
    lines = [line._replace(kind="blank") if is_spare else line for line, is_spare in zip(lines, spare, strict=True)]
    return (_parted_by_labels(lines) if is_sheet else lines), is_sheet


def _parted_by_labels(lines: list[Line]) -> list[Line]:
    """Among rows that have labels, one with none is a gap."""
    runs = [list(run) for is_row, run in groupby(lines, lambda line: line.kind == "row") if is_row]
    if len(runs) > 1 and all(len(run) >= SMALLEST and as_table(run, True).has_row_labels for run in runs):
        return [line._replace(kind="blank") if line.kind == "empty" else line for line in lines]
    return lines


def _check_spaces(rows: list[Line]) -> None:
    """For rows with no symbol for an open cell."""
    spaced = [row for row in rows if " " in row.text.rstrip()]
    layouts = {re.sub(r"\S", "#", row.text.rstrip()) for row in rows}
    symbols = {symbol for row in rows for symbol in "".join(row.fields)}
    if spaced and symbols <= JANKO.keys() and (len(layouts) > 1 or symbols.isdisjoint("*+o")):
        raise spaced[0].error(_("spaces cannot stand for open cells; type '.' for each"))


def _size(line: Line) -> tuple[int, int]:
    height, width = map(int, re.findall("[0-9]+", line.text))
    return height, width


def _shape(table: Table) -> tuple[int, int]:
    return table.height, table.width


def _of_size(table: Table, stated: Line) -> Table:
    size = _size(stated)
    typed_board(table._replace(rows=table.rows[: max(size)]), True)  # a slip in a row is the likelier cause
    table = sheets.cut_to_size(table, size) if table.is_sheet else table
    if sorted(size) != sorted(_shape(table)):
        message = _("the size is given as {size}, but {height} rows of {width} follow; mend one")
        raise stated.error(message.format(size=f"{size[0]}x{size[1]}", height=table.height, width=table.width))
    return table


def _check_spare_fields(table: Table, lines: list[Line]) -> None:
    """For a table in which a symbol stands for open cells, before its spare fields and spaces are forgotten."""
    line = lines[-1]
    if table.height == table.width:
        return
    if table.height == table.width + 1 == len(line.fields) and not any(line.fields[-1] for line in lines):
        raise sheets.empty_last_column(table)
    runs = [len(run) for run in line.filled[table.has_row_labels :]]
    has_gutter = not all(map(any, table.columns)) or len(set(re.findall(r"(?<=\S) +(?=\S)", line.text))) > 1
    is_grouped = len(runs) > 1 and min(runs) >= SMALLEST and (runs[0] != GROUP or table.height == GROUP)
    is_grouped &= set("".join(line.fields[table.has_row_labels :])) <= JANKO.keys()
    if table.height >= SMALLEST and (is_grouped or (has_gutter and table.width >= 2 * table.height)):
        raise sheets.side_by_side(table)


def _check_shape(table: Table, section: Section, above: tuple[Table, bool] | None, is_alone: bool) -> Iterator[str]:
    """For a board of no stated size. Refuses it if a line may belong to it or not, and yields any warning."""
    first = table.rows[0]
    last = table.rows[-1]
    title = next((line for line in section.titles[-1:] if line.number == first.number - 1), None)
    footer = section.footer if section.footer and section.footer.number == last.number + 1 else None
    if min(_shape(table)) == 1 and (section.titles or above or not is_alone):
        raise first.error(
            _("this may be a board or just part of the text; delete it, or put its size above it, as in 1x7")
        )
    if title and above and above[0].rows[-1].number == title.number - 1 and above[0].width == table.width:
        upper, is_titled = above
        lowest = min(upper.height, table.height)
        is_whole = lowest >= table.width or (is_titled and lowest >= SMALLEST and holds_word(title.text))
        if (not is_whole or upper.height + table.height + 1 == table.width) and not _is_sure(title):
            raise _title_or_row(title, upper.height + 1)
    for line, row in ((title, 1), (footer, table.height + 1)):
        if line and line.kind == "title" and not _is_sure(line) and not table.has_row_labels:
            yield from _check_title(line, table, row)
    if table.is_sheet:
        sheets.check_margins(table, bool(title), bool(footer))
    if table.height != table.width and table.height > SMALLEST <= table.width and not table.has_row_labels:
        yield from _check_outer_rows(table, title)


def _is_sure(title: Line) -> bool:
    return is_ours(title) or is_fence(title) or bool(_TITLE_WORD.search(title.text))


def _check_title(title: Line, table: Table, row: int) -> Iterator[str]:
    """A title that touches the rows may be one of them, with a slip or a note in it."""
    cells = title.fields if title.separator else cut_into_cells(title).fields
    is_packed = not table.rows[0].separator and len(table.rows[0].text.split()) == 1
    if title.separator == "|" and len(cells) == table.width + 2:
        cells = cells[1:-1]
    is_alike = title.separator == table.rows[0].separator and table.width in (len(title.fields), len(cells))
    is_alike = abs(len(title.text.strip()) - table.width) <= 1 if is_packed else is_alike
    runs = [run for run in PLAIN_ROW.findall(title.text) if run.strip("#*+") and not NUMBER.fullmatch(run)]
    has_cells = sum(symbol in OPEN_SYMBOLS for symbol in title.text) > 1
    has_cells |= is_packed and 2 * sum(cell in JANKO for cell in cells) > table.width == len(title.text.strip())
    has_cells &= not NUMBER.fullmatch(title.filled[0])
    if table.is_sheet:
        has_cells = not cells[0] or not JANKO.keys().isdisjoint(cells)
    holds_row = (is_alike and has_cells) or (is_packed and table.width in map(len, runs))
    if holds_row and table.height == table.width:
        yield _("line {line} was read as a title, though it may be a row").format(line=title.number)
    elif holds_row or (is_alike and table.height + 1 == table.width):
        raise _title_or_row(title, row)


def _title_or_row(title: Line, row: int) -> BoardError:
    cells = title.fields if title.separator else cut_into_cells(title).fields
    column, symbol = next(((c, cell) for c, cell in enumerate(cells, 1) if cell and cell not in JANKO), (1, title.text))
    message = _(
        "this may be a title, or row {row} with {symbol!r} in column {column}; mend the row, or put a blank line "
        "between the title and the rows"
    )
    return title.error(message.format(row=row, column=column, symbol=symbol[:30]))


def _check_outer_rows(table: Table, title: Line | None) -> Iterator[str]:
    """An oblong's first or last row may be a number, an underline or a title, and its first column may be numbers."""
    first, second = table.rows[:2]
    message = _("if this is no row, delete it; if it is one, put {size} above the board")
    message = message.format(size=f"{table.height}x{table.width}")
    for row in (first, table.rows[-1]):
        if NUMBER.fullmatch(row.text.strip()):
            if re.search("[2-4][0-9]|[0-9][2-4]", row.text):  # which no puzzle has in its edge
                raise row.error(message)
            if table.height == table.width + 1:
                yield _("line {line} was read as a row, though it may be a number").format(line=row.number)
    if title and not is_fence(title) and _UNDERLINE.fullmatch(first.text):
        raise first.error(message)
    if second.text.lstrip().startswith("|") and set(second.fields) == {"-"} and second.number == first.number + 1:
        raise second.error(message)  # Markdown's rule
    if len(first.text.split()) == 1 and _are_numbered([row.text.strip() for row in table.rows]):
        raise first.error(_("the first column may be the rows' numbers; delete it, or put a space after each"))


def _are_numbered(rows: list[str]) -> bool:
    """Whether the first column counts 1, 2, 3, as no puzzle's edge can, and the rest is square."""
    return len(rows[0]) == len(rows) + 1 and [row[0] for row in rows[:3]] == ["1", "2", "3"]
