"""Measures reading on fresh pictures, in type faces and themes left out of training."""

import os
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random, SystemRandom

import click
import cv2
import numpy as np

from akari_lens.commands.check import Check
from solver import Board
from solver.rules import is_solution
from tools.generator.held_out.scenes import KINDS, ON_REQUEST, held_out_scene
from tools.generator.scene import HOLE, DrawnGrid
from vision import Found, solve_image
from vision.grids.lattice import Lattice
from vision.networks.features import VIEWS, viewed

OFF_CENTRE = 0.25  # cells by which a lamp may be misplaced
BANDS = (0.5, 0.8, 0.95, 0.99, 0.999, 1.1)  # upper ends of the confidence bands
Tally = dict[str, Counter[str]]


def measure(seed: str, kinds: list[str], keep: Path | None) -> Tally:
    cv2.setNumThreads(1)
    drawn = held_out_scene(Random(seed), kinds)
    tally = defaultdict[str, Counter[str]](Counter)
    pixels = cv2.cvtColor(drawn.scene.pixels, cv2.COLOR_RGB2BGR)
    boards = solve_image(pixels, ocr="builtin")
    counts = Counter[str]()
    for grid in drawn.scene.grids:
        found = next((found for found in boards if Lattice(grid.nodes).holds(np.mean(found.corners, 0))), None)
        counts.update(["boards", *_judge(found, grid, tally)] if found else ["boards", "missed"])
    counts["wrong"] += sum(found.status == "solved" for found in boards) - counts["right answer"]
    for group in ("all", f"kind: {drawn.kind}", f"theme: {drawn.theme}"):
        tally[group].update(counts)
    if keep and (counts["answered"] < counts["boards"] or counts["wrong"]):
        cv2.imwrite(str(keep / f"{'wrong' if counts['wrong'] else 'unanswered'}-{seed}.png"), pixels)
    return dict(tally)


def _judge(found: Found, grid: DrawnGrid, tally: Tally) -> list[str]:
    corners = [Lattice(viewed(grid.nodes, view)).corners for view in range(VIEWS)]
    view = int(np.argmin([np.abs(turned - found.corners).sum() for turned in corners]))
    rows = [row.replace(HOLE, "#") for row in grid.rows or []]
    truth = Board.from_marked(map("".join, viewed(np.array([list(row) for row in rows]), view)))
    lattice = Lattice(viewed(grid.nodes, view))
    said = "blamed" if found.status in ("multiple", "unsolvable") else found.status  # every puzzle here is sound
    if lattice.shape != (found.board.height, found.board.width):
        return [said]
    _tally_confidence(found, truth, tally)
    if found.status != "solved" or not is_solution(truth, found.lamps):
        return [said]
    misplaced = np.linalg.norm(
        np.subtract(found.lamp_pixels, [lattice.centres[lamp] + 0.5 for lamp in found.lamps]), axis=1
    )
    is_upright = not view or (not found.mirrored and max(truth.clues().values(), default=0) < 2)
    is_exact = (
        found.board.rows == truth.rows and is_upright and float(misplaced.max()) <= max(2, OFF_CENTRE * lattice.pitch)
    )
    is_accused = any(truth[wrong.cell] != found.board[wrong.cell] for wrong in Check().answer(found, 10).mistakes)
    differing = {
        cell for cell in np.ndindex(lattice.shape) if found.rows[cell[0]][cell[1]] != truth.rows[cell[0]][cell[1]]
    }
    facts = {
        "answered": differing <= set(found.doubtful),
        "exact": is_exact,
        "marks": is_exact and found.board == truth,
        "accused": is_accused,
    }
    return ["right answer", *(name for name, holds in facts.items() if holds)]


def _tally_confidence(found: Found, truth: Board, tally: Tally) -> None:
    as_read = Board(found.board.rows).changed({fix.cell: fix.read for fix in found.corrections if fix.cell})
    for (r, c), confidence in np.ndenumerate(found.confidence):
        band = tally[f"confidence under {next(top for top in BANDS if confidence < top)}"]
        band.update(cells=1, right=as_read.rows[r][c] == truth.rows[r][c], claimed=round(1e6 * confidence))


@click.command(help=__doc__)
@click.option("--pictures", default=1000, show_default=True)
@click.option("--seed", type=int, help="Repeat an earlier run; a fresh one by default.")
@click.option("--kind", "kinds", multiple=True, type=click.Choice([*KINDS, *ON_REQUEST]), help="Draw only this kind.")
@click.option("--keep", type=click.Path(exists=True, path_type=Path), help="A folder for the pictures that fall short.")
@click.option("--least", default=0.0, help="Fail below this share of answered boards. A wrong board always fails.")
def main(pictures: int, seed: int | None, kinds: tuple[str, ...], keep: Path | None, least: float) -> None:
    seed = SystemRandom().randrange(10**6) if seed is None else seed
    total = defaultdict[str, Counter[str]](Counter)
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        seeds = [f"{seed}-{number}" for number in range(pictures)]  # words, so never one of training's numbers
        for tally in pool.map(partial(measure, kinds=list(kinds or KINDS), keep=keep), seeds, chunksize=5):
            for group, counts in tally.items():
                total[group].update(counts)
    click.echo(f"seed {seed}")
    columns = (
        "boards",
        "answered",
        "exact",
        "marks",
        "right answer",
        "uncertain",
        "missed",
        "blamed",
        "accused",
        "wrong",
    )
    for group, counts in sorted(total.items()):
        cells = counts["cells"]
        if cells:
            claimed = counts["claimed"] / 1e6 / cells
            right = counts["right"] / cells
            click.echo(f"{group:26} {cells} cells, claimed {claimed:.3%}, right {right:.3%}")
        else:
            figures = ", ".join(f"{column} {counts[column]}" for column in columns)
            click.echo(f"{group:26} {counts['answered'] / counts['boards']:6.1%}  {figures}")
    raise SystemExit(int(total["all"]["wrong"] > 0 or total["all"]["answered"] < least * total["all"]["boards"]))


if __name__ == "__main__":
    main()
