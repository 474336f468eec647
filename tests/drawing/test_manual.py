"""docs/rules.md shows what the product says and draws."""

import pytest

import akari_lens
from solver.tutor.techniques import TECHNIQUES, technique
from tests.support import ROOT
from tools import figures

PAGE = (ROOT / "docs/rules.md").read_text("utf-8")


@pytest.mark.parametrize("kind", sorted(TECHNIQUES.keys() - {"search", "choice", "mistake"}))
def test_each_technique_has_its_picture_and_its_true_sentence(kind):
    (step,) = akari_lens.hint(figures.board_of(figures.TECHNIQUES[kind])).boards[0].steps
    (line,) = (line for line in PAGE.splitlines() if f"rules/{kind}.png" in line)
    assert technique(step.kind) == TECHNIQUES[kind] and f"**{step.name}.**" in line and f"*{step.text}*" in line
