"""What mypy must say of a program that uses the library. It fails on any `ignore` here that is not needed."""

import io
from pathlib import Path
from typing import assert_type

import akari_lens


def sound_use(rows: list[str]) -> None:
    report = akari_lens.hint(rows, depth="nudge", style="plain", set={(0, 1): 2})
    assert_type(report.boards[0], akari_lens.Hints)
    assert_type(report.boards[0].status, akari_lens.Status)
    assert_type(report.boards[0].board, akari_lens.Board)
    assert_type(report.save("hint.png"), Path)
    report.save(io.BytesIO(), "png")


def slips(photo: Path) -> bool:
    akari_lens.slove(photo)  # type: ignore[attr-defined]
    akari_lens.solve(photo, dificulty=True)  # type: ignore[call-arg]
    akari_lens.solve(photo, style="glowing")  # type: ignore[arg-type]
    akari_lens.hint(photo, depth="nuge")  # type: ignore[arg-type]
    akari_lens.check(7)  # type: ignore[arg-type]
    return akari_lens.solve(photo).boards[0].status == "sloved"  # type: ignore[comparison-overlap]
