import math
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from akari_lens.languages import speaking
from solver import Board, solve
from solver.making import unique_puzzle
from solver.tutor import reasons, scout, what_if
from solver.tutor.counting import by_counting, counts
from solver.tutor.deductions import RULES, contradiction
from solver.tutor.difficulty import Difficulty, grade
from solver.tutor.faults import where_solutions_differ, why_unsolvable
from solver.tutor.hints import at_depth, to_crux, to_mend, to_next_lamp, walk
from solver.tutor.mistakes import find_mistakes
from solver.tutor.position import Position
from solver.tutor.wording import named
from tests.support import EXAMPLE, as_cells, boards, brute_force, played_boards, records
from tools.figures import TECHNIQUES, board_of

NEVER = math.inf
COORDINATES = {"en": re.compile(r"[Rr]ow (\d+) column (\d+)"), "uz": re.compile(r"(\d+)-qator, (\d+)-ustun")}


def steps(board):
    return list(walk(board, NEVER))


def mistakes(text):
    board = Board.parse(text)
    return [(found.kind, found.cell) for found in find_mistakes(board, solve(board), NEVER)]


def test_the_example_needs_only_the_plain_rules():
    assert [step.rule for step in steps(EXAMPLE)] == [1, 4, 1, 4, 4, 4]
    assert steps(EXAMPLE)[0].text == (
        "The 0 at row 1 column 4 allows no lamps, so cross row 1 column 3 and row 2 column 4."
    )
    assert steps(EXAMPLE)[0].sentences[0].words == "This 0 allows no lamps, so cross these cells."
    with speaking("uz"):
        assert steps(EXAMPLE)[0].text.startswith("1-qator, 4-ustundagi 0 raqamli blok")


@pytest.mark.parametrize(
    ("text", "rule", "lamps", "crosses"),
    [
        ("*1.\n...", 1, [], [(0, 2), (1, 1)]),
        ("2..\n...", 2, [(0, 1), (1, 0)], []),
        ("+.#\n#..\n#..", 4, [(0, 1)], []),
        ("1..\n...\n...", 5, [], [(1, 1)]),
        ("+.#\n...\n#..", 5, [], [(1, 1)]),
        (".....\n.....\n..3..\n.....\n.....", 5, [], [(1, 1), (1, 3), (3, 1), (3, 3)]),
    ],
)
def test_each_rule(text, rule, lamps, crosses):
    position = Position(Board.parse(text))
    found = next(filter(None, (RULES[rule](position, cell) for cell in [*position.clues, *position.dark_cells()])))
    assert (found.lamps, found.crosses) == (lamps, crosses)


@pytest.mark.parametrize(
    ("text", "kind", "lamps", "crosses"),
    [
        (".......\n.3.#.3.\n.......", "shared-lines", [(1, 0), (1, 2), (1, 4), (1, 6)], [(0, 3), (2, 3)]),
        ("....\n.3..\n..1.\n....", "shared-sides", [(0, 1), (1, 0)], [(2, 3), (3, 2)]),
    ],
)
def test_counts(text, kind, lamps, crosses):
    found = by_counting(Position(Board.parse(text)), (1, 1))
    assert (found.kind, found.lamps, found.crosses) == (kind, lamps, crosses)


@given(played_boards())
def test_no_count_loses_a_solution(board):
    solutions = [each for each in brute_force(board) if each >= board.lamps and each.isdisjoint(board.crosses)]
    assume(solutions)
    position = Position(board)
    for found in filter(None, (by_counting(position, cell) for cell in [*position.clues, *position.dark_cells()])):
        assert all(each >= set(found.lamps) and each.isdisjoint(found.crosses) for each in solutions)


@pytest.mark.parametrize(("tell", "rarest"), [(walk, "one-to-spare"), (to_crux, "diagonals")])
def test_each_step_follows_from_what_the_player_has_been_told(tell, rarest):
    """Steps are held back, so this also shows that none which a later one needs is left out."""
    kinds = set()
    for puzzle in records("tatham.jsonl")[::2]:
        position = Position(board := Board(tuple(puzzle["rows"])))
        for step in tell(board, NEVER):
            assert position.places >= {*step.lamps, *step.crosses}
            if not step.chain:
                subject = step.subjects[0]
                again = [
                    *filter(None, (rule(position, subject) for rule in RULES.values())),
                    *counts(position, subject),
                ]
                assert any({*step.lamps} <= {*each.lamps} and {*step.crosses} <= {*each.crosses} for each in again)
            position.mark(step.lamps, step.crosses)
            kinds.add(step.kind)
    assert kinds >= {"shared-lines", "shared-sides", rarest}


def test_the_next_lamp_comes_with_only_what_it_rests_on():
    told = list(to_next_lamp(Board.parse("0..#...\n...#.1.\n####...\n2.#.0..\n..#...."), NEVER))
    assert [(step.kind, step.lamps) for step in told] == [("needs-all", [(3, 1), (4, 0)])]


def test_a_nudge_and_an_idea_do_not_give_the_move():
    nudge, idea = (at_depth(steps(EXAMPLE)[0], depth, EXAMPLE) for depth in ("nudge", "idea"))
    assert (nudge.text, nudge.because, nudge.crosses) == ("Look at row 1 column 4.", [(0, 3)], [])
    assert idea.text == "Look at row 1 column 4. Full clue: a clue that has all its lamps takes no more."


def test_hints_solve_generated_puzzles_soundly():
    for puzzle in records("tatham.jsonl"):
        walked, solution = steps(Board(tuple(puzzle["rows"]))), as_cells(puzzle["lamps"])
        assert sorted(lamp for step in walked for lamp in step.lamps) == solution
        assert not {cross for step in walked for cross in step.crosses} & set(solution)


@pytest.mark.parametrize(("tell", "fewest"), [(walk, 10), (to_crux, 0)])
def test_a_trimmed_what_if_still_proves_its_point(tell, fewest):
    proved = 0
    for puzzle in records("tatham.jsonl"):
        position = Position(board := Board(tuple(puzzle["rows"])))
        for step in tell(board, NEVER):
            made = [
                (link.deduction.lamps, position.mark(link.deduction.lamps, link.deduction.crosses))
                for link in step.chain
            ]
            if step.chain:
                assert contradiction(position, step.chain[-1].deduction.subject)
                proved += 1
            for lamps, lost in reversed(made):
                position.unmark(lamps, lost)
            position.mark(step.lamps, step.crosses)
    assert proved > fewest


def test_a_step_from_search_says_so(monkeypatch):
    monkeypatch.setattr(what_if, "LOOK_AHEADS", ())
    monkeypatch.setattr(what_if, "GLANCE", 0)
    monkeypatch.setattr(scout, "TRIED", scout.TRIED[:3])
    puzzle = next(p for p in records("tatham.jsonl") if p["difficulty"] == 2 and len(p["rows"]) == 10)
    walked = steps(Board(tuple(puzzle["rows"])))
    assert any("comes from search" in step.text for step in walked)
    assert sorted(lamp for step in walked for lamp in step.lamps) == as_cells(puzzle["lamps"])


@given(boards())
def test_only_a_choice_loses_a_solution(board):
    solutions, lamps = brute_force(board), set()
    assume(solutions)
    for step in steps(board):
        left = [solution for solution in solutions if solution >= set(step.lamps) and solution.isdisjoint(step.crosses)]
        assert left == solutions or step.kind == "choice"
        solutions, lamps = left, lamps | set(step.lamps)
    assert solutions == [lamps]


@given(played_boards())
def test_mistakes_agree_with_brute_force(board):
    solutions = brute_force(board)
    assume(solutions)
    found = find_mistakes(board, solve(board), NEVER)
    assert bool(found) != any(solution >= board.lamps and solution.isdisjoint(board.crosses) for solution in solutions)
    never = (board.lamps - set.union(*solutions)) | (board.crosses & set.intersection(*solutions))
    assert {mistake.cell for mistake in found if mistake.must_go} == never


def test_of_two_clashing_lamps_only_the_wrong_one_is_a_mistake():
    assert mistakes("*..0\n.1..\n..#.\n*...") == [("shines-wrongly", (3, 0))]


def test_a_lamp_that_breaks_two_rules_is_one_mistake():
    assert mistakes("**.0\n.1*.\n..#.\n....") == [("shines-wrongly", (0, 1))]


def test_a_clue_with_too_many():
    assert mistakes(".*.0\n.1*.\n..#.\n....") == [("overfills", (0, 1))]


def test_a_clash_of_lamps_that_each_fit_a_solution_is_one_mistake():
    assert mistakes("**\n..") == [("shines", (0, 0))]
    assert mistakes("1*.\n*..\n...") == [("overfull", (0, 0))]


@given(st.integers(0, 999), st.data())
def test_with_one_solution_there_are_as_many_mistakes_as_wrong_marks(seed, data):
    puzzle = unique_puzzle(Random(seed), 3, 4)
    board = puzzle.changed({cell: data.draw(st.sampled_from("....*+")) for cell in puzzle.open_cells()})
    (solution,) = brute_force(board)
    wrong = (board.lamps - solution) | (board.crosses & solution)
    assert sorted(found.cell for found in find_mistakes(board, solve(board), NEVER)) == sorted(wrong)


def test_marks_that_fit_different_solutions():
    assert mistakes("*.\n.+") == [("not-together", (0, 0)), ("not-together", (1, 1))]


@given(boards())
def test_the_cells_blamed_cannot_all_hold_and_each_is_needed(board):
    assume(not brute_force(board))
    blamed = set(why_unsolvable(board, NEVER).cells)
    assert not brute_force(board, blamed)
    assert all(brute_force(board, blamed - {cell}) for cell in blamed)


def test_where_solutions_differ():
    assert where_solutions_differ(solve(Board(("..#.",)))).cells == [(0, 0), (0, 1)]


def test_difficulty():
    assert grade(EXAMPLE, NEVER).level == "easy"
    levels = {grade(Board(tuple(puzzle["rows"])), NEVER).level for puzzle in records("tatham.jsonl")[:150]}
    assert levels >= {"easy", "medium", "hard"}


def test_plain_steps_also_honour_the_deadline():
    with pytest.raises(TimeoutError):
        next(walk(EXAMPLE, deadline=0))


def test_a_what_if_is_not_repeated_for_every_cell_that_lights_one_place():
    board = Board.parse(".1#.#.# .....#. .1...11 .00.... ....... ....... #3....# ..2.... .#..1.# .......")
    (step,) = (step for step in steps(board) if step.chain)
    assert step.lamps and "had no lamp." in step.text


def test_a_count_gives_its_numbers_and_its_places():
    step = steps(Board.parse("..... .3... ...01 ..... 1...."))[0]
    assert [sentence.words for sentence in step.sentences] == [
        "This 3 needs 3 lamps among these cells.",
        "That 1 needs a lamp in one of these cells.",
        "No lamp can serve both, so they need 4.",
        "These stretches hold at most one lamp each.",
        "With these cells, that is room for just 4.",
        "They need all of it, so put lamps in these cells.",
    ]
    assert step.lines[3].startswith("Column 1 from row 1 to 4 and column 2 from row 3 to 5 hold")
    assert list(map(len, step.sentences[4].rooms)) == [4, 3, 1, 1]
    assert step.places == [(0, 1), (1, 0), (1, 2), (2, 1), (3, 0), (4, 1)]


def test_one_to_spare_shows_the_two_rooms_that_a_lamp_would_take():
    step = steps(board_of(TECHNIQUES["one-to-spare"]))[0]
    (lights,) = (sentence for sentence in step.sentences if "would light" in sentence.text)
    assert lights.words == "A lamp in this cell would light this stretch and this cell."
    assert (lights.lit["supposed"], lights.rooms) == ([(4, 4)], [[(4, 1), (4, 2), (4, 3), (4, 4)], [(3, 4)]])


def test_shared_sides_says_whose_other_sides_they_are():
    step = steps(board_of(TECHNIQUES["shared-sides"]))[0]
    assert step.lines[-1].startswith("So the 3 at row 2 column 3 needs its other 2 free sides")


@pytest.mark.parametrize("language", ["en", "uz"])
def test_every_sentence_is_short_and_lights_the_cells_that_it_names(language):
    kinds = set()
    for puzzle in records("tatham.jsonl")[::6]:
        with speaking(language):
            walked = steps(Board(tuple(puzzle["rows"])))
        for step in walked:
            kinds.add(step.kind)
            assert set(step.sentences[-1].lit["target"]) == {*step.lamps, *step.crosses}
            for sentence in step.sentences:
                lit = {cell for cells in sentence.lit.values() for cell in cells}
                spoken = {(int(r) - 1, int(c) - 1) for r, c in COORDINATES[language].findall(sentence.text)}
                assert lit and spoken <= lit and all(each.cells for each in sentence.phrases if each.role)
                assert len(sentence.words) <= 125 and not COORDINATES[language].search(sentence.words)
    assert kinds >= {"shared-lines", "shared-sides", "one-to-spare", "diagonals", "what-if", "either-side"}


def test_that_a_lit_cell_takes_no_lamp_is_said_once_where_it_is_first_used():
    walked = steps(Board.parse("..#..\n.2.#.\n*...."))
    reminders = [(index, each.lit) for index, step in enumerate(walked) for each in step.sentences if each.is_reminder]
    assert reminders == [(0, {"ruled-out": [(1, 0), (2, 1)]})]
    assert walked[0].lines[0] == "A lit cell takes no lamp."
    assert [step.text.count("A lit cell") for step in steps(EXAMPLE)] == [0, 0, 0, 0, 1, 0]


def test_the_room_that_a_count_names_takes_in_every_place_and_adds_up():
    checked = 0
    for puzzle in records("tatham.jsonl")[::5]:
        position = Position(Board(tuple(puzzle["rows"])))
        for found in (each for clue in position.clues for each in counts(position, clue) if each.lines):
            assert set(found.witnesses) <= set(found.lone).union(*found.lines)
            assert len(found.lines) + len(found.lone) == sum(found.wanted) + (found.kind == "one-to-spare")
            checked += 1
    assert checked > 20


def test_a_move_names_every_cell_however_many():
    board = Board(("." * 14, ".3.#.3........", "." * 14))
    found = by_counting(Position(board), (1, 1))
    move = reasons.reason(found, board)[-1].text
    assert len(found.crosses) > 8 and all(named(cell) in move for cell in found.crosses)


def test_uzbek_keeps_the_cells_of_a_list_apart():
    with speaking("uz"):
        assert named([(0, 2), (1, 3), (2, 4)]) == "1-qator, 3-ustun; 2-qator, 4-ustun va 3-qator, 5-ustun"


def test_the_crux_is_the_first_step_that_is_not_routine():
    shortened = 0
    for puzzle in records("tatham.jsonl")[::3]:
        board = Board(tuple(puzzle["rows"]))
        walked = steps(board)
        told = to_crux(board, NEVER)
        hard = [step for step in walked if step.rule >= scout.PATTERN]
        assert replace(told[-1], sentences=[]) == replace((hard or walked)[0], sentences=[])
        shortened += len(told) <= walked.index((hard or walked)[0])
    assert shortened > 10


def test_a_mistake_lists_what_it_clashes_with():
    board = Board.parse("*.*\n...")
    (found,) = find_mistakes(board, solve(board), NEVER)
    assert (found.kind, found.cell, found.others) == ("shines", (0, 0), [(0, 2)])


def test_the_row_to_look_at_for_an_overfull_clue_is_that_of_a_lamp():
    board = Board.parse("..*..\n..1..\n..*..\n.....")
    (found,) = find_mistakes(board, solve(board), NEVER)
    assert (found.kind, to_mend(found, board).row) == ("overfull", [(0, c) for c in range(5)])


@given(played_boards())
def test_the_marks_that_must_go_are_just_those_in_no_solution(board):
    solutions = [set(each) for each in brute_force(Board(board.rows))]
    assume(solutions)
    wrong = (board.lamps - set.union(*solutions)) | (board.crosses & set.intersection(*solutions))
    assert {found.cell for found in find_mistakes(board, solve(board), NEVER) if found.must_go} == wrong


def test_a_grade_counts_the_what_ifs_and_the_longest_chain():
    tatham = (Board(tuple(record["rows"])) for record in records("tatham.jsonl"))
    board = next(each for each in tatham if grade(each, NEVER).what_ifs > 1)
    chains = [step.chain for step in steps(board) if step.chain]
    graded = grade(board, NEVER)
    assert (graded.what_ifs, graded.longest_chain) == (len(chains), max(map(len, chains)) - 2)
    assert graded.sentence.endswith(f"what-ifs: {len(chains)}, longest chain: {graded.longest_chain}).")


def test_a_board_with_nothing_to_do_is_easy():
    assert grade(Board.parse("##\n##"), NEVER) == Difficulty("easy", 1, 0, 0)
