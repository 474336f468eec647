import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageSequence

from solver import Board
from tests.support import AMBIGUOUS, EXAMPLE
from vision.drawing.sprites import GREEN, ORANGE


def words_in(path):
    return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)).split())


def share_of(colour, pixels):
    return (abs(np.asarray(pixels.convert("RGB"), int) - colour[::-1]).max(-1) < 25).mean()


@pytest.mark.parametrize(("source", "language"), [("wood.jpg", "en"), ("wood.pdf", "uz"), ("-", "en")])
def test_a_pdf_has_every_steps_sentence(akari, source, language):
    Image.open("wood.jpg").save("wood.pdf")
    run = akari("hint", source, "--all", "-o", "walk.pdf", "--json", "--lang", language, stdin=str(AMBIGUOUS))
    steps, words = run.boards[0]["steps"], words_in("walk.pdf")
    assert len(steps) >= 6 and [step["text"] for step in steps if step["text"] not in words] == []


def test_the_last_step_alone_is_still_a_walk(akari):
    akari("hint", "-", "--all", "-o", "walk.pdf", stdin="*..0\n.1*.\n..#*\n..+.")
    assert "Step 1 of 1" in words_in("walk.pdf") and "Complete" in words_in("walk.pdf")


def test_mistakes_and_faulty_boards_are_printed_too(akari):
    akari("hint", "-", "--all", "-o", "walk.pdf", stdin=f"Puzzle 1\n{EXAMPLE.changed({(0, 1): '*'})}\nPuzzle 2\n4.\n..")
    assert "take it away" in words_in("walk.pdf") and "has no solution" in words_in("walk.pdf")


def test_without_all_and_o_a_pdf_is_drawn_on_as_ever(akari):
    Image.open("wood.jpg").save("wood.pdf")
    akari("hint", "wood.pdf", "--all")
    akari("hint", "wood.pdf", "--steps", 3, "-o", "three.pdf")
    for path, words in (("wood.hint.pdf", "Nothing else can light"), ("three.pdf", "has enough lamps")):
        ((width, height),) = (page.get_size() for page in pypdfium2.PdfDocument(path))
        assert width == 576 and 672 < height < 772 and words in words_in(path)  # on a strip under the page


def test_a_step_on_a_large_board_is_shown_in_a_window(akari):
    board = Board(("#" * 30,) * 29 + ("#" * 27 + ".2.",))
    akari("hint", "-", "--all", "-o", "walk.pdf", stdin=str(board))
    step, ending = words_in("walk.pdf").split("Step 1 of 1")
    assert " 15 16 " in step and " 13 14 " not in step and " 13 14 " in ending


def test_a_gif_keeps_the_marks_and_wipes_the_reasons(akari):
    akari("hint", "-", "--all", "-o", "walk.gif", stdin=str(EXAMPLE))
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open("walk.gif"))]
    rings, lamps = ([share_of(colour, frame) for frame in frames] for colour in (GREEN, ORANGE))
    assert len(frames) == 7 and min(rings[:-1]) > 0.001 and rings[-1] == 0
    assert lamps[-1] > 2 * lamps[1] > 0
    assert np.asarray(frames[0])[-80:].min() == 0  # its sentence
