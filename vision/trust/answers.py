"""Takes the user's word on some cells, and on the doubtful cells that look like them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from solver import solve
from solver.board import Cell
from vision.cells.reading import Reading
from vision.networks.features import MARKS
from vision.trust.found import Found, Question
from vision.trust.verdict import FAULTS, Verdict

Settings = dict[Cell, str]


def answered(readings: list[Reading], settings: Settings, decide: Callable[[list[Reading]], Verdict]) -> Verdict:
    """The verdict with the user's values, which refer to the first reading. They spread over doubtful clusters."""

    def spread_over(clusters: list[Settings]) -> Verdict:
        alike = {cell: value for cluster in clusters for cell, value in cluster.items()}
        return decide([reading.overruled(told, alike, readings[0].lattice) for reading in readings])

    told = [{cell: value} for cell, value in settings.items()]
    clusters = list(_clusters_answered(readings[0], settings))
    spread = _in_doubt(clusters, decide(readings))
    verdict = spread_over(spread)
    for _ in clusters:  # an answer can put another cluster in doubt
        more = [cluster for cluster in _in_doubt(clusters, verdict) if cluster not in spread]
        if more:
            spread += more
            verdict = spread_over(spread)
    if verdict.found.status not in FAULTS:
        return verdict
    # The fault may be ours, from spreading an answer too far or not far enough.
    narrow = spread_over([]) if spread else verdict
    as_seen = readings[0].board
    is_surprising = any(as_seen.changed(cluster).rows != as_seen.rows for cluster in spread)
    if is_surprising or narrow.found.result.status == "solved":
        return narrow
    wide = spread_over(clusters) if len(spread) < len(clusters) else verdict
    return _asked_about(verdict, wide.found) if wide.found.status == "solved" else verdict


def with_tiles_named(readings: list[Reading], tiles: Settings) -> list[Reading]:
    """Every cell that looks like one of these has its value, however sure the reader was."""
    told = [
        dict.fromkeys(cells, value) for cell, value in tiles.items() for cells in readings[0].tiles if cell in cells
    ]
    return [reading.overruled(told, {}, readings[0].lattice) for reading in readings]


def _clusters_answered(reading: Reading, settings: Settings) -> Iterator[Settings]:
    """Each cluster that got just one answer, with that answer in all its cells."""
    for cells in reading.by_cluster:
        values = {settings[cell] for cell in cells if cell in settings}
        if len(values) == 1:
            yield dict.fromkeys(cells, values.pop())


def _in_doubt(clusters: list[Settings], verdict: Verdict) -> list[Settings]:
    return [cluster for cluster in clusters if not cluster.keys().isdisjoint(verdict.found.doubtful)]


def _asked_about(verdict: Verdict, other: Found) -> Verdict:
    board = verdict.found.board
    rows = other.rows
    cells = [(r, c) for r, row in enumerate(board.rows) for c, value in enumerate(row) if value != rows[r][c]]
    asked = [Question(cell, [], [board[cell], other.board[cell]]) for cell in cells]
    return replace(
        verdict, found=replace(verdict.found, status="uncertain", doubtful=cells, questions=asked, doubts=asked)
    )


def changed(known: Found, settings: Settings, timeout: float) -> Found:
    """A known puzzle with just those cells set, solved again."""
    board = known.board.changed(settings)
    result = solve(board, timeout)
    return replace(
        known,
        board=board,
        status=result.status,
        result=result,
        known=known.known if board.rows == known.board.rows else None,
        doubtful_marks=[cell for cell in known.doubtful_marks if cell not in settings],
        in_picture=known.board,
    )


def accepted(found: Found) -> Found:
    """The user takes the best guess for every doubt. For a doubtful mark that would be a mistake, that is no mark."""
    right = dict.fromkeys(found.board.open_cells(), "+") | dict.fromkeys(found.lamps, "*")
    unproved = [cell for cell in found.doubtful_marks if found.board[cell] != right.get(cell)]
    asked = {cell for each in found.questions for cell in (each.cell, *each.like)}
    return replace(
        found,
        board=found.board.changed(dict.fromkeys(unproved, MARKS[0])),
        status=found.result.status if found.status == "uncertain" else found.status,
        doubtful=[],
        doubtful_size=False,
        doubtful_marks=[],
        questions=[],
        doubts=[],
        too_high=[],
        untaught=[*found.untaught, *unproved, *(set(found.doubtful) - asked)],
    )
