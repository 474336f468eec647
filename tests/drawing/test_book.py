import io
from pathlib import Path
from unittest.mock import Mock

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from akari_lens.saving import printouts
from solver import Board, solve
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, truth, with_cell_hidden
from vision.drawing.paper import MARGIN, Paper
from vision.drawing.sheets import COMPACT, FOR_PENCIL, Panel, lay_out
from vision.drawing.typesetting import can_show

ID = "4x4:c0a1dBe"
MILLIMETRE = 72 / 25.4  # points


def texts(path):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_book_reads_back(akari, paper, size):
    puzzles = [Board(board.rows) for board in (*truth("played.png"), EXAMPLE, AMBIGUOUS)]
    run = akari("book", "played.png", ID, "-", "-o", "club.pdf", "--paper", paper, stdin=str(AMBIGUOUS))
    assert (run.code, run.out, run.err) == (0, "club.pdf: 3 puzzles and their answers.\n", "")
    boards = akari("check", "club.pdf", "--json", "--no-image").boards
    assert [board["rows"] for board in boards] == [list(puzzle.rows) for puzzle in puzzles] * 2
    assert [(board["page"], board["complete"]) for board in boards] == [(1, False)] * 3 + [(2, True)] * 3
    assert all(board["player"] == {"lamps": [], "crosses": []} for board in boards[:3])
    pages = pypdfium2.PdfDocument("club.pdf")
    assert tuple(map(round, pages[0].get_size())) == size
    assert not [each for page in pages for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    assert "4×4 · easy" in texts("club.pdf")[0] and "played" not in texts("club.pdf")[0]


def test_what_is_left_out_is_named(akari):
    with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL).save("thumb.png")
    run = akari("book", "thumb.png", "2x2:d", "2x2:4c", ID, "-o", "club.pdf")
    assert (run.code, run.out) == (1, "club.pdf: 1 puzzle and its answer. 3 boards were left out.\n")
    for words in (
        "thumb.png: left out as uncertain",
        'akari read thumb.png --set "1,8=',
        "2x2:d: left",
        "2x2:4c: left",
    ):
        assert words in run.err
    results = akari("book", "2x2:d", "missing.png", ID, "-o", "club.pdf", "--json").results
    assert [result["output"] for result in results] == [None, None, "club.pdf"]


def test_with_no_sound_puzzle_nothing_is_written(akari):
    run = akari("book", "2x2:d", "-o", "club.pdf")
    assert run.code == 1 and "club.pdf was not written" in run.err and not Path("club.pdf").exists()


@pytest.mark.parametrize("arguments", [[ID], [ID, "-o", "club.png"], ["-o", "club.pdf"]])
def test_it_needs_inputs_and_a_pdf(akari, arguments):
    assert akari("book", *arguments).code == 2


@pytest.mark.parametrize("title", ["Bobur o‘yini", "Головоломка № 2", "Γρίφος é", r"Fun <b>&amp; (Tj) \n {0} %s"])
def test_titles_stay_text(akari, title):
    assert akari("book", "-", "-o", "club.pdf", stdin=f"{title}\n{EXAMPLE}").err == ""
    assert f"Puzzle 1 · {title}" in texts("club.pdf")[0]


def test_japanese_is_set_in_an_installed_font(akari):
    if not can_show("美術館"):
        pytest.skip("no Japanese font is installed")
    akari("book", ID, "-o", "美術館.pdf")
    assert texts("美術館.pdf")[0].startswith("美術館")


def test_letters_that_cannot_be_shown_are_mentioned(akari):
    run = akari("book", "-", "-o", "club.pdf", stdin=f"لغز اليوم\n{EXAMPLE}")
    assert run.code == 0 and "no font" in run.err


def test_nothing_of_the_users_is_lost(akari):
    Path("club.pdf").write_text("mine")
    assert "is now club.old.pdf" in akari("book", ID, "-o", "club.pdf").err
    before = Path("club.pdf").read_bytes()
    assert akari("book", "club.pdf", ID, "-o", "./club.pdf").code == 2
    assert (Path("club.old.pdf").read_text(), Path("club.pdf").read_bytes()) == ("mine", before)


def test_a_book_in_its_own_folder_is_not_read_into_the_next(akari):
    Path("photos").mkdir()
    Path("wood.jpg").rename("photos/wood.jpg")
    runs = [akari("book", "photos", "-o", "photos/club.pdf") for _ in range(2)]
    assert [(run.code, "1 puzzle and" in run.out) for run in runs] == [(0, True)] * 2
    run = akari("book", "photos", "-o", "photos/next.pdf")
    assert "1 puzzle and" in run.out and "club.pdf: skipped, because it is an earlier book" in run.err


def test_an_earlier_book_gives_each_puzzle_once(akari):
    akari("book", ID, "-o", "club.pdf")
    run = akari("book", "club.pdf", "-o", "letter.pdf", "--paper", "letter")
    assert (run.out, run.err) == ("letter.pdf: 1 puzzle and its answer.\n", "")


@pytest.mark.parametrize("command", ["book", "solve"])
def test_a_book_is_replaced_only_by_the_same_book(akari, command):
    assert [akari("book", "-", "-o", "club.pdf", stdin=str(AMBIGUOUS)).err for _ in range(2)] == ["", ""]
    before = Path("club.pdf").read_bytes()
    assert "is now club.old.pdf" in akari(command, ID, "-o", "club.pdf").err
    assert Path("club.old.pdf").read_bytes() == before


def test_repeats_and_failed_inputs_are_mentioned(akari):
    run = akari("book", ID, "missing.png", ID, "-o", "club.pdf")
    assert run.out.endswith("1 input failed.\n") and "puzzle 2 is the same as puzzle 1" in run.err


def test_a_sheet_with_no_grade_is_mentioned(akari, monkeypatch):
    monkeypatch.setattr("solver.tutor.difficulty.grade", Mock(side_effect=TimeoutError))
    assert "printed without a grade" in akari("book", ID, "-o", "club.pdf").err


@pytest.mark.parametrize("language", ["en", "uz"])
def test_the_line_that_read_puts_above_a_board_is_no_title(akari, language):
    Path("private").mkdir()
    Path("private/one.txt").write_text(str(AMBIGUOUS))
    text = akari("read", "private/one.txt", ID, "--lang", language).out
    akari("book", "-", "-o", "club.pdf", stdin=text)
    assert "private" in text and "Puzzle 2" in texts("club.pdf")[0] and "private" not in texts("club.pdf")[0]


def test_typed_boards_get_pages(akari):
    text = "".join(f"Puzzle {number}\n{AMBIGUOUS}\n\n" for number in range(1, 21))
    akari("solve", "-", "-o", "key.pdf", stdin=text)
    pages = pypdfium2.PdfDocument("key.pdf")
    assert [tuple(map(round, page.get_size())) for page in pages] == [(595, 842)] * 3
    assert "Puzzle 20" in texts("key.pdf")[-1]
    (board,) = akari("check", "key.pdf", "--board", 1, "--json", "--no-image").boards
    assert board["player"]["lamps"] == [list(lamp) for lamp in solve(AMBIGUOUS).lamps]


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.integers(1, 40), st.integers(1, 40)), min_size=1, max_size=8),
    st.sampled_from(["a4", "letter"]),
    st.sampled_from([FOR_PENCIL, COMPACT]),
)
def test_boards_stay_on_the_page_and_apart(sizes, size, scale):
    paper = Paper(file := io.BytesIO(), size, "")
    cells = lay_out(paper, "", [Panel(Board(("." * width,) * height), "") for height, width in sizes], scale)
    paper.finish()
    assert all(cell >= scale.smallest_cell for cell, size in zip(cells, sizes, strict=True) if max(size) <= 24)
    count = 0
    for page in pypdfium2.PdfDocument(file.getvalue()):
        paths = [each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
        frames, (width, height), inset = paths[1::2], page.get_size(), MARGIN - MILLIMETRE  # after each board's lines
        for index, (left, bottom, right, top) in enumerate(frames):
            assert min(left, bottom, width - right, height - top) > inset
            assert all(other[2] < left or top < other[1] for other in frames[:index])
        count += len(frames)
    assert count == len(sizes)


@pytest.mark.parametrize("size", ["a4", "letter"])
@pytest.mark.parametrize(("side", "count"), [(5, 8), (6, 6), (7, 6), (8, 4), (10, 3)])
def test_like_boards_on_a_page_are_alike(size, side, count):
    paper = Paper(io.BytesIO(), size, "")
    cells = lay_out(paper, "", [Panel(Board(("." * side,) * side), "")] * count, FOR_PENCIL)
    assert len(set(cells)) == 1


def test_the_rules_come_once_and_a_name_line_on_each_page_of_puzzles(akari):
    akari("book", "-", "-o", "club.pdf", "--title", "Class 5 <b>", stdin="\n\n".join([str(AMBIGUOUS)] * 5))
    pages = texts("club.pdf")
    assert ["No lamp may shine" in " ".join(page.split()) for page in pages] == [True, False, False]
    assert [("Name:" in page, "Class 5 <b>" in page) for page in pages] == [(True, True)] * 2 + [(False, True)]
    assert "club" not in "".join(pages)


def test_the_worked_example_ends_in_its_one_solution():
    first, *_, last = (Board.from_marked(rows) for rows, _caption in printouts.EXAMPLE)
    assert (solve(first).status, solve(first).lamps) == ("solved", sorted(last.lamps))


def test_a_key_of_its_own_is_left_out_of_the_book(akari):
    Path("key.pdf").write_text("mine")
    run = akari("book", ID, "-o", "club.pdf", "--key", "key.pdf")
    assert run.out == "club.pdf: 1 puzzle. key.pdf: its answer.\n" and Path("key.old.pdf").read_text() == "mine"
    run = akari("check", "club.pdf", "key.pdf", "--json", "--no-image", "--jobs", 1)
    assert [[board["complete"] for board in result["boards"]] for result in run.results] == [[False], [True]]
    assert run.err == ""  # the worked example is not even taken for a grid


@pytest.mark.parametrize(("key", "code"), [("./club.pdf", 2), ("key.png", 2), ("in.pdf", 2), ("wood.jpg/key.pdf", 4)])
def test_with_a_key_that_cannot_be_had_nothing_is_written(akari, key, code):
    Path("in.pdf").write_text(ID)
    assert akari("book", "in.pdf", "-o", "club.pdf", "--key", key).code == code
    assert not Path("club.pdf").exists() and Path("in.pdf").read_text() == ID


def test_a_folders_text_boards_are_taken(akari):
    Path("drafts").mkdir()
    Path("drafts/one.txt").write_text(str(EXAMPLE))
    assert akari("book", "drafts", "-o", "club.pdf").out == "club.pdf: 1 puzzle and its answer.\n"
