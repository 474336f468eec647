"""Hints, checks, solving and downloads, in real Chromium."""

from PIL import Image
from playwright.sync_api import expect

from akari_lens import playing
from solver import Board, solve
from tests.support import truth
from tests.web.player import ID, WHAT_IF, until
from vision import solve_image

DRAFT = "..#\n..#\n###"
KEEP_LATEST_REQUEST = """() => {
    const send = XMLHttpRequest.prototype.send;
    XMLHttpRequest.prototype.send = function (body) {
        window.latest = this;
        send.call(this, body);
    };
}"""


def test_doing_what_a_hint_says_is_right(player):
    player.visit()
    player.give("wood.jpg")
    player.press("Hint")
    player.reads("Look at this 0.")
    player.reads("Look at row 1 column 4.")  # for a screen reader
    assert (player.noted("reason"), player.noted("target")) == ([(0, 3)], [])
    player.press("Tell me more")
    player.reads("Full clue")
    assert player.noted("target") == []
    player.press("Hint")
    player.reads("cross row 1 column 3 and row 2 column 4")
    player.press("Hint")
    player.reads("Tap each ringed cell")
    player.tap((0, 2))
    player.sees("..+0 .1.. ..#. ....")
    assert player.noted("target") == [(1, 3)]
    player.tap((1, 3))
    player.sees("..+0 .1.+ ..#. ....")
    player.is_left_in_peace()


def test_two_taps_for_a_hints_cross_are_right_too(phone):
    phone.page.clock.install()
    phone.visit(ID)
    phone.press("Hint", "Hint", "Hint")
    phone.reads("so cross these cells")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 60"))
    phone.tap((0, 2), (0, 2), (1, 3), (1, 3))
    phone.sees("..+0 .1.+ ..#. ....")


def test_a_ring_says_which_mark_it_wants_and_a_double_tap_makes_just_that(phone):
    phone.page.clock.install()
    phone.visit(ID)
    phone.press("Menu", "To the next lamp")
    phone.reads("Step 1 of 2")
    assert (phone.noted("wants-none"), phone.noted("wants-light")) == ([(0, 2), (1, 3)], [])
    phone.press("Do it for me")
    expect(phone.cell(1, 2).locator(".is-wants-light")).to_be_visible()
    phone.sees("..+0 .1.+ ..#. ....")  # so its label does not pass for a lamp's
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 60"))
    phone.tap_twice(phone.cell(1, 2))
    phone.sees("..+0 .1*+ ..#. ....")


def test_a_stray_tap_keeps_the_hint_and_a_second_one_ends_it(phone):
    phone.visit(ID)
    phone.press("Hint", "Hint", "Hint")
    phone.reads("so cross these cells")
    phone.tap((3, 3))
    phone.reads("leaves out your last mark")
    assert phone.noted("target") == [(0, 2), (1, 3)]
    phone.press("Undo")
    expect(phone.page.locator("#message")).not_to_contain_text("leaves out")
    assert phone.noted("target") == [(0, 2), (1, 3)]
    phone.tap((3, 3), (2, 0))
    assert phone.noted("target") == []


def test_the_arrows_work_once_the_hint_has_gone(desktop):
    desktop.visit(ID)
    desktop.press("Hint", "Tell me more", "Tell me more")
    desktop.reads("so cross these cells")
    desktop.press("Do it for me")
    desktop.is_left_in_peace()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        desktop.page.keyboard.press(key)
    desktop.sees(".*+0 .1.+ ..#. ....")


def test_the_hard_step_is_offered_and_a_puzzle_that_has_none_says_so(phone):
    phone.visit(ID)
    phone.press("Hard step")
    phone.reads("No hard step is left")
    phone.paste("7x7:b01h1hBa0a2aBh1h0Bb")
    expect(phone.page.get_by_role("row")).to_have_count(7)
    phone.press("Hard step")
    phone.reads("Step 1 of 2: Full clue")
    phone.press("Do it for me")
    phone.reads("Step 2 of 2: Corners of a clue")


def test_a_drafts_loose_cells_are_shaded_and_a_mend_is_one_move(phone):
    draft = Board.from_marked(DRAFT.split())
    lamps = [{(0, 0), (1, 1)}, {(0, 1), (1, 0)}]
    phone.visit()
    phone.paste(DRAFT)
    phone.press("Suggest a mend")
    phone.reads("4 shaded cells are loose")
    phone.reads("To leave one solution, put")
    phone.sees(draft)
    assert phone.noted("loose") == sorted(set.union(*lamps))
    mended = []
    for presses in (["Use this mend"], ["Suggest a mend", "Suggest a mend", "Use this mend"]):
        phone.press(*presses)
        phone.reads("The puzzle now has one solution.")
        assert phone.noted("loose") == []
        mended.append(Board.from_marked(phone.marks.split()))
        phone.press("Undo")
        phone.sees(draft)
    assert [solve(board).status for board in set(mended)] == ["solved", "solved"]
    phone.press("Menu", "Solve")
    phone.reads("This is one of them")
    assert set(phone.noted("lamp")) in lamps


def test_a_second_press_during_the_request_gives_the_second_mend(phone):
    _, second, *_ = playing.call("solve", {"cells": DRAFT.split()})["mend_sentences"]
    phone.visit()
    phone.paste(DRAFT)
    held = phone.hold_next("**/play/solve*")
    phone.press("Suggest a mend", "Suggest a mend")
    held().continue_()
    phone.reads(second)


def test_steps_to_the_next_lamp_are_played_one_undo_each(player):
    player.visit(ID)
    player.press("Menu", "To the next lamp")
    player.reads("Step 1 of 2")
    player.sees("...0 .1.. ..#. ....")
    player.press("Do it for me", "Do it for me")
    player.sees("..+0 .1*+ ..#. ....")
    player.page.reload()
    player.sees("..+0 .1*+ ..#. ....")
    player.press("Undo")
    player.sees("..+0 .1.+ ..#. ....")


def test_a_what_if_plays_one_sentence_at_a_time(phone):
    phone.visit()
    phone.paste(WHAT_IF)
    phone.press("Hint", "Hint", "Hint")
    phone.reads("Suppose row 9 column 2 had no lamp")
    assert [phone.noted(note) for note in ("supposed", "ruled-out", "target")] == [[], [(8, 1)], []]
    expect(phone.page.locator("#message")).not_to_contain_text("would then need")
    phone.press("Tell me more")
    phone.reads("and so a lamp in row 8 column 1")
    assert phone.noted("supposed") == [(7, 0)]
    phone.press("Tell me more")
    phone.reads("That would light row 8 column 3")
    assert phone.noted("ruled-out") == [(7, 2), (8, 1)]
    phone.press("Step back")
    expect(phone.page.locator("#message")).not_to_contain_text("That would light")
    assert phone.noted("ruled-out") == [(8, 1)]
    phone.press("Tell me more", "Tell me more")
    phone.reads("A lit cell takes no lamp")
    phone.press("Tell me more")
    phone.reads("But then")
    assert phone.noted("trouble") == [(8, 2)]
    phone.press("Tell me more")
    phone.reads("So put a lamp in row 9 column 2")
    assert [phone.noted(note) for note in ("supposed", "target")] == [[], [(8, 1)]]
    phone.sees(WHAT_IF)


def test_check_is_an_action_and_judges_no_later_move(player):
    player.visit(ID)
    player.tap((1, 0), (3, 3))
    for _ in range(2):
        with player.page.expect_response("**/play/check*"):
            player.press("Check")
        player.reads("2 things are wrong")
        assert player.noted("wrong") == [(1, 0), (3, 3)]
    player.tap((1, 0), (1, 0))
    player.reads("1 struck-out mark is left")
    player.tap((2, 0))  # as wrong as the others
    player.is_left_in_peace()
    assert player.noted("wrong") == []

    player.press("Hint", "Hint", "Hint")
    player.reads("take it away")
    assert (player.noted("wrong"), player.noted("target")) == ([(2, 0)], [])
    player.tap((2, 0))
    player.sees("...0 .1.. ..#. ...*")


def test_a_doubtful_mark_that_does_not_fit_is_cleared_and_a_finished_game_offers_another(phone):
    def with_a_smudge(route):
        reading = route.fetch().json()
        lamps = [[0, 0], [1, 2], [2, 3], [3, 1], [3, 3]]
        reading["boards"][0] |= {"player": {"lamps": lamps, "crosses": []}, "doubtful_marks": [[3, 3]]}
        route.fulfill(json=reading)

    phone.page.route("**/play/open?*", with_a_smudge)
    phone.visit(ID)
    phone.press("Hint")
    phone.reads("row 4 column 4 may have been misread")
    phone.tap((3, 3))
    phone.reads("Solved!")
    expect(phone.button("Next puzzle")).to_be_visible()
    phone.press("Check")
    phone.reads("Complete: the puzzle is solved")


def test_a_request_that_hangs_is_given_up(phone):
    phone.visit(ID)
    phone.page.evaluate(KEEP_LATEST_REQUEST)
    held = phone.hold_next("**/api/**")
    phone.press("Hint")
    held()
    phone.page.evaluate("latest.timeout /= 1000")
    phone.reads("did not answer")
    phone.press("Hint")
    phone.reads("Look at")


def test_a_failed_request_is_said_and_the_first_retry_works(player):
    player.visit(ID)
    for buttons, then in ((["Hint"], "Look at"), (["Menu", "Solve"], "The solution")):
        player.page.route(f"**/play/{buttons[-1].lower()}*", lambda route: route.abort(), times=1)
        player.press(*buttons)
        player.reads("did not answer")
        expect(player.button("Undo")).to_be_disabled()
        player.press(*buttons)
        player.reads(then)
    player.sees("*..0 .1*. ..#* .*..")

    fault = {"error": {"code": "failed", "message": "TypeError: x"}}
    player.page.route("**/api/**", lambda route: route.fulfill(json=fault))
    player.press("Undo", "Check")
    player.reads("Something went wrong")


def test_taps_during_a_slow_request_count_and_its_reply_is_about_the_new_board(phone):
    phone.visit(ID)
    held = phone.hold_next("**/api/**")
    phone.press("Hint", "Hint", "Hint")
    phone.is_kept_waiting("Thinking")
    phone.tap((0, 2), (0, 2), (1, 3), (1, 3))
    held().continue_()
    phone.reads("Nothing else can light row 2 column 3")


def test_one_boards_answer_is_downloaded_and_spoils_nothing(phone):
    boards = truth("page.jpg")
    phone.visit()
    phone.give("page.jpg")
    phone.press(phone.page.locator(".outline").nth(1))
    phone.sees(boards[1])
    download = phone.download("Download the answer")
    assert download.suggested_filename == "page-2.solved.jpg"
    lamps = [sorted(found.board.lamps) for found in solve_image(download.path(), ocr="builtin")]
    assert lamps == [[], solve(boards[1]).lamps, [], []]
    phone.sees(boards[1])
    phone.press("Menu", "Other boards")
    phone.press(phone.page.get_by_role("button", name="Board 3"))
    phone.sees(boards[2])


def test_all_of_a_pictures_answers_are_drawn_on_one_copy(phone):
    phone.visit()
    phone.give("page.jpg")
    with phone.page.expect_download() as download:
        phone.press("Download all answers")
    assert download.value.suggested_filename == "page.solved.jpg"
    lamps = [sorted(found.board.lamps) for found in solve_image(download.value.path(), ocr="builtin")]
    assert lamps == [solve(board).lamps for board in truth("page.jpg")]


def test_each_typed_board_gets_a_picture_of_its_own_name_unless_it_has_no_answer(desktop):
    names = []
    desktop.page.on("download", lambda download: names.append(download.suggested_filename))
    desktop.visit()
    desktop.give("club.txt", f"{ID}\n2x2:4c\n3x1:a2a".encode())
    desktop.press("Download all answers")
    expect(desktop.page.get_by_role("alert")).to_contain_text("2 pictures are in your downloads. 1 board was left out")
    until(desktop.page, lambda: len(names) == 2)
    assert names == ["club-1.solved.png", "club-3.solved.png"]


def test_equal_typed_boards_get_two_names_and_a_second_press_meanwhile_saves_no_more(desktop):
    names = []
    desktop.page.on("download", lambda download: names.append(download.suggested_filename))
    desktop.visit()
    desktop.give("club.txt", f"{ID}\n{ID}".encode())
    held = desktop.hold_next("**/play/solve*")
    desktop.press("Download all answers", "Download all answers")
    held().continue_()
    expect(desktop.page.locator(".working")).to_have_count(0)
    until(desktop.page, lambda: len(names) >= 2)
    assert names == ["club-1.solved.png", "club-2.solved.png"]


def test_installed_on_an_iphone_a_picture_is_saved_by_the_share_sheet(phone):
    downloads = []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.page.add_init_script(
        """Object.assign(navigator, { standalone: true, canShare: () => true,
        share: async ({ files }) => void (window.shared = files.map(({ name, type }) => [name, type])) })"""
    )
    phone.visit(ID)
    phone.press("Menu", "Download the answer", "Save")
    assert (phone.page.evaluate("shared"), downloads) == ([["akari.solved.png", "image/png"]], [])


def test_a_typed_puzzles_hint_and_answer_are_downloaded(desktop):
    desktop.visit(ID)
    desktop.press("Hint")
    desktop.reads("Look at")
    nudge = Image.open(desktop.download("Download this hint").path())
    desktop.press("Hint", "Hint")
    desktop.reads("so cross these cells")
    move = desktop.download("Download this hint")
    assert move.suggested_filename == "akari.hint.png" and Image.open(move.path()).tobytes() != nudge.tobytes()
    desktop.tap((3, 3))  # a wrong lamp
    (found,) = solve_image(desktop.download("Download the answer").path(), ocr="builtin")
    assert found.board == Board.from_marked(["*..0", ".1*.", "..#*", ".*.."])


def test_a_puzzle_with_no_solution_says_so_and_gives_no_solved_file(phone):
    downloads = []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.visit("2x2:4c")
    phone.reads("cannot be solved")
    phone.press("Menu", "Download the answer")
    phone.reads("no answer to save")
    assert phone.noted("trouble") == [(0, 0)] and not downloads
