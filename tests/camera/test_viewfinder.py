"""The viewfinder on a camera, in Chromium: a looping video and still pictures. Nothing here depends on speed."""

import base64
from random import Random

import cv2
import numpy as np
import pytest
from PIL import ImageOps
from playwright.sync_api import expect

from akari_lens.languages import messages
from solver import Board, solve
from solver.making import unique_puzzle
from tests.camera.viewer import CHOSEN, hints, hold_up, press, says, shot
from tests.support import ROOT, SAMPLES, picture_of
from tests.web.player import MARKS, show_boards, until
from vision.grids.lattice import Lattice

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# The one fake camera, and a second that it stands in for. `lenses` are those that were asked for.
TWO_LENSES = """const devices = navigator.mediaDevices;
const [list, open] = [devices.enumerateDevices.bind(devices), devices.getUserMedia];
window.lenses = [];
devices.enumerateDevices = async () => [...(await list()), { kind: "videoinput", deviceId: "wide" }];
devices.getUserMedia = ({ video }) => open({ video: Boolean(lenses.push(video.deviceId?.exact ?? null)) });"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
HAS_QUESTION_BADGE = """() => {
  const canvas = document.querySelector(".viewfinder canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).includes(0xff2e9dff);
}"""
ON_SCREEN = """([x, y]) => {
  const canvas = document.querySelector(".stage canvas");
  const { left, top, width } = canvas.getBoundingClientRect();
  return [left + (x * width) / canvas.width, top + (y * width) / canvas.width];
}"""
TORCH_AND_ZOOM = """window.applied = { torch: false, zoom: 1 };
Object.assign(MediaStreamTrack.prototype, {
  getCapabilities: () => ({ torch: true, zoom: { min: 1, max: 8 } }),
  getSettings: () => applied,
  applyConstraints: async ({ advanced }) => Object.assign(applied, ...advanced),
});"""
CANVAS = "() => [painted.at(-1).number, document.querySelector('.viewfinder canvas').toDataURL().split(',')[1]]"


def coloured_cells(page, truth):
    """Those whose middles are painted on, for the page itself has no strong colour."""
    number, png = page.evaluate(CANVAS)
    pixels = cv2.imdecode(np.frombuffer(base64.b64decode(png), np.uint8), cv2.IMREAD_COLOR)
    lattice = Lattice(np.array(truth["frames"][number][0]["nodes"]))
    cells = cv2.remap(pixels, lattice.pixel_map(16), None, cv2.INTER_LINEAR).reshape(7, 16, 7, 16, 3)
    is_coloured = cells[:, 4:-4, :, 4:-4, 2].astype(int) - cells[:, 4:-4, :, 4:-4, 0] > 120
    return [tuple(cell) for cell in np.argwhere(is_coloured.mean((1, 3)) > 0.1).tolist()]


def running(page):
    return page.evaluate("streams.filter((stream) => stream.active).length")


def test_a_board_is_taken_unspoiled_then_hinted_solved_and_played(opened, truth):
    page, board = opened(), Board.from_marked(truth["boards"][0])
    says(page, "Got it: 7 × 7")
    assert coloured_cells(page, truth) == []
    stage = page.locator(".stage canvas").bounding_box()
    assert max(stage["x"], stage["y"]) <= 0.5 and stage["width"] >= 389 and stage["height"] >= 663
    press(page, "Hint")
    hints(page)
    shot(page, "hint")
    page.get_by_role("button", name="Solution").click()
    says(page, "These lamps solve the puzzle.")
    until(page, lambda: coloured_cells(page, truth) == sorted(solve(board).lamps))
    page.get_by_role("button", name="Play").click()
    expect(page.locator("[data-cell]")).to_have_count(49)
    assert page.locator("[data-cell][aria-label*=lamp]").count() == len(board.lamps)
    assert running(page) == 0


def test_a_doubtful_cell_and_a_doubtful_mark_are_each_shown_and_explained(opened):
    def doubting(route):
        reply = route.fetch().json()
        for detection in reply["detections"]:
            if is_taken and detection["board"]:
                detection["board"]["doubtful_marks"] = [[3, 3]]
            else:
                detection |= {"board": None, "doubtful": [[3, 3]]}
        route.fulfill(json=reply)

    is_taken = False
    page = opened(None)
    page.route("**/play/look*", doubting)
    press(page, "Live camera")
    says(page, "Cells with a question mark were not read surely.")
    page.wait_for_function(HAS_QUESTION_BADGE)
    shot(page, "doubtful-cell")
    is_taken = True
    says(page, "A dashed ring is a mark that was not read surely.")
    assert not page.evaluate(HAS_QUESTION_BADGE)
    shot(page, "doubtful-mark")


def test_the_camera_runs_only_while_it_is_shown(opened):
    page = opened()
    page.wait_for_function("() => painted.length")
    page.evaluate(SET_HIDDEN, True)
    assert running(page) == 0
    page.evaluate(SET_HIDDEN, False)
    says(page, "Got it")
    assert running(page) == 1
    page.get_by_role("button", name="Back").click()
    page.locator(".start, .ways").wait_for()
    assert running(page) == 0


def test_a_camera_that_dies_or_freezes_is_started_again(opened):
    page = opened()
    page.wait_for_function("() => painted.length")
    page.evaluate("streams[0].getTracks()[0].dispatchEvent(new Event('ended'))")
    page.wait_for_function("() => streams[1]?.active")
    page.evaluate("streams[1].getTracks()[0].stop()")  # which sends no event, and no more frames
    page.wait_for_function("() => streams[2]?.active")
    says(page, "Got it")
    assert running(page) == 1


def test_another_lens_is_chosen_and_remembered(opened):
    page = opened(before=TWO_LENSES)
    page.get_by_role("button", name="Another camera").click()
    expect(page.get_by_role("button", name="Torch")).to_have_count(0)
    page.wait_for_function("() => lenses.length === 2")
    page.get_by_role("button", name="Back").click()
    press(page, "Live camera")
    page.wait_for_function("() => lenses.length === 3")
    assert page.evaluate("lenses") == [None, "wide", "wide"]


def test_a_scrambled_canvas_is_said(opened):
    noise = "CanvasRenderingContext2D.prototype.getImageData = () => new ImageData(16, 16);"
    says(opened(before=noise), "scrambles pictures")


def chooses(page, board):
    page.wait_for_function(f"(rows) => {CHOSEN}?.rows.join() === rows", arg=",".join(board.rows))


def test_a_tap_a_key_and_the_aim_each_choose_a_board_whose_hint_outlasts_a_lowered_phone(opened):
    boards = [unique_puzzle(Random(seed), 7, 7) for seed in range(1, 5)]
    page = opened(None)
    show_boards(page, boards)
    press(page, "Live camera")
    page.wait_for_function("() => painted.at(-1)?.boards.filter(({ found }) => found).length === 4")
    says(page, "Tap another board")
    shot(page, "four")
    page.touchscreen.tap(*page.evaluate(ON_SCREEN, [600, 450]))
    chooses(page, boards[1])
    page.get_by_role("button", name="Next board").press("Enter")
    page.wait_for_function(f"(rows) => {CHOSEN}.rows.join() !== rows", arg=",".join(boards[1].rows))
    page.touchscreen.tap(*page.evaluate(ON_SCREEN, [300, 450]))
    chooses(page, boards[0])

    press(page, "Hint")
    hints(page)
    show_boards(page, [])
    page.wait_for_function("() => !painted.at(-1).boards.length")
    hints(page)
    show_boards(page, boards)
    chooses(page, boards[0])
    hints(page)

    hold_up(page, ImageOps.pad(picture_of(boards[3]), (900, 1200), color="white"))
    chooses(page, boards[3])
    says(page, "Got it")
    press(page, "Play")
    expect(page.locator("[data-cell]")).to_have_count(49)
    assert page.evaluate(MARKS).split() == list(boards[3].rows)


def test_a_new_page_is_chosen_wherever_its_board_is_and_no_solution_comes_back(opened):
    one, other = unique_puzzle(Random(1), 7, 7), unique_puzzle(Random(2), 6, 6)
    page = opened(None)
    show_boards(page, [one])
    press(page, "Live camera", "Solution")
    says(page, "These lamps solve")
    show_boards(page, [None, None, None, other])
    says(page, "Got it: 6 × 6")
    show_boards(page, [one])
    says(page, "Got it: 7 × 7")
    press(page, "Solution")
    says(page, "These lamps solve")
    show_boards(page, [])
    expect(page.get_by_role("button", name="Solution")).to_have_attribute("aria-pressed", "false")


def test_a_board_that_no_frame_settles_is_read_as_a_still(opened):
    def only_stills(route):
        reply = route.fetch().json()
        stills.append(route.request.post_data_json["is_still"])
        for detection in reply["detections"]:
            detection["board"] = detection["board"] if any(stills) else None
        route.fulfill(json=reply)

    stills = []
    page = opened(None)
    page.route("**/play/look*", only_stills)
    board = picture_of(unique_puzzle(Random(1), 7, 7))
    hold_up(page, ImageOps.pad(board, (1080, 1920), color="white"))
    press(page, "Live camera")
    says(page, "Got it: 7 × 7")
    assert not stills[0]
    assert page.evaluate("painted.at(-1).boards[0].mesh.middle") == pytest.approx([360, 640], abs=30)


def test_the_torch_and_zoom_are_offered_where_the_camera_has_them(opened):
    page = opened(before=TORCH_AND_ZOOM)
    for name, wanted in [("Torch", (True, 1)), ("Zoom 2×", (True, 2)), ("Torch", (False, 2))]:
        press(page, name)
        page.wait_for_function("([torch, zoom]) => applied.torch === torch && applied.zoom === zoom", arg=wanted)
    expect(page.get_by_role("button", name="Zoom 2×")).to_have_attribute("aria-pressed", "true")


def test_play_on_the_same_paper_goes_on_with_the_same_game_and_takes_only_sure_news(opened, truth):
    def marked(route):
        reply = route.fetch().json()
        for board in filter(None, (detection["board"] for detection in reply["detections"])):
            board |= {"player": {"lamps": lamps, "crosses": crosses}, "doubtful_marks": doubtful}
        route.fulfill(json=reply)

    own, old, unsure, new = cells = Board.from_marked(truth["boards"][0]).open_cells()[:4]
    page = opened(None)
    page.route("**/play/look*", marked)
    visits = [([old], [], [], ".*.."), ([unsure], [new], [old, unsure], "**.+"), ([unsure], [new], [], "+.*+")]
    for lamps, crosses, doubtful, expected in visits:  # noqa: B007
        press(page, "Live camera")
        says(page, "Got it")
        press(page, "Play")
        expect(page.locator("[data-cell]")).to_have_count(49)
        rows = page.evaluate(MARKS).split()
        assert "".join(rows[r][c] for r, c in cells) == expected
        page.locator(f"[data-cell='{own[0]},{own[1]}']").click()
        press(page, "New or saved puzzle")
        expect(page.locator("#saved .entry")).to_have_count(1)


def test_without_permission_a_photo_still_works(opened):
    page = opened(permissions=[])
    says(page, "take a photo")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Take a photo").click()
    chooser.value.set_files(SAMPLES / "book.jpg")
    expect(page.locator("[data-cell]")).to_have_count(100)


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run `make lint-page`")
def test_it_speaks_uzbek_fits_a_phone_and_is_accessible(opened):
    page = opened(messages("uz")["Live camera"], locale="uz")
    says(page, "O‘qildi: 7 × 7")
    page.evaluate(AXE.read_text())
    assert page.evaluate("axe.run().then(({ violations }) => violations.map(({ id }) => id))") == []
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [390, 664]
