"""The tracker on chosen frames, and the viewfinder on a looping video. Nothing here depends on speed."""

import base64
import json
import os
from dataclasses import replace
from itertools import pairwise
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from akari_lens.languages import messages
from solver import Board, solve
from solver.formats import to_tatham
from solver.making import unique_puzzle
from tests.support import ROOT, SAMPLES
from tests.web.player import MARKS, SHOW, png, show_boards
from tools.accuracy import OFF_CENTRE
from tools.videos.files import write_video
from tools.videos.film import Film
from tools.videos.plot import TROUBLES, TURN_STARTS, random_plot
from tools.videos.watching import DESKTOP, game_tab
from vision.drawing.clean import clean_board
from vision.grids.lattice import Lattice

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SLOW = 60_000  # milliseconds; for a busy machine

FOLLOW = """async ([nodes, pictures, gap]) => {
  const [{ Frame }, { Track }] = await Promise.all(["frame", "track"].map((n) => import(`/camera/tracking/${n}.js`)));
  const pen = new OffscreenCanvas(360, 640).getContext("2d");
  let track;
  const places = [];
  for (const [index, picture] of pictures.entries()) {
    const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0));
    pen.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, 360, 640);
    const frame = new Frame(pen.getImageData(0, 0, 360, 640), 0.5, index * gap);
    (track ??= new Track(frame, nodes)).follow(frame);
    const centres = nodes.slice(1).map((row, y) => row.slice(1).map((_, x) => track.mesh.at([x + 0.5, y + 0.5])));
    places.push(track.isSeen ? centres : null);
  }
  return places;
}"""
# Where the board's first corner is, after a clear reading and then a poorer one that has it upside down.
READ_TURNED = """async (nodes) => {
  const [{ Boards }, { Frame }] = [await import("/camera/boards.js"), await import("/camera/tracking/frame.js")];
  const [boards, frames] = [new Boards(), [new Frame(new ImageData(360, 640), 0.5, 0)]];
  boards.read([{ key: null, nodes, clarity: 1 }], null, frames);
  const turned = nodes.map((row) => row.toReversed()).toReversed();
  boards.read([{ key: "0", nodes: turned, clarity: 0.9, is_turned: true }], null, frames);
  return boards.seen.map(({ track }) => track.mesh.at([0, 0]).map(Math.round));
}"""
# Which boards are remembered, after a page of four with the last one chosen, and then two readings of nothing.
LOWER_THE_PHONE = """async (grids) => {
  const [{ Boards }, { Frame }] = [await import("/camera/boards.js"), await import("/camera/tracking/frame.js")];
  const [boards, frames] = [new Boards(), [new Frame(new ImageData(360, 640), 0.5, 0)]];
  const board = { rows: ["."], player: { lamps: [], crosses: [] }, doubtful: [], doubtful_marks: [], corrections: [] };
  boards.read(grids.map((nodes) => ({ key: null, nodes, clarity: 1, board })), null, frames);
  boards.choice.board = boards.seen[3];
  boards.loseSight();
  for (const _ of [1, 2]) boards.read([], null, frames);
  return Object.keys(boards.memories);
}"""
KEEP_STREAMS = """const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.streams = [];
navigator.mediaDevices.getUserMedia = async (wanted) => streams[streams.push(await ask(wanted)) - 1];"""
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
CANVAS = "() => [painted.at(-1).number, document.querySelector('.viewfinder canvas').toDataURL().split(',')[1]]"


@pytest.fixture(scope="module")
def errors_in(camera, address):
    """For each frame, the tracker's worst error in cells, or None where it has lost the board."""
    page = camera.page(address)

    def errors_in(frames, truths, gap=100):
        pictures = [base64.b64encode(cv2.imencode(".jpg", frame)[1]).decode() for frame in frames]
        places = page.evaluate(FOLLOW, [truths[0].tolist(), pictures, gap])
        return [
            centres and np.linalg.norm(centres - lattice.centres, axis=-1).max() / lattice.pitch
            for centres, lattice in zip(places, map(Lattice, truths), strict=True)
        ]

    yield errors_in
    page.context.close()


def filmed(plot, times):
    film = Film(plot)
    return [film.frame(time) for time in times], [film.sights(time)[0].nodes for time in times]


def test_the_track_holds_through_a_bend_glare_a_finger_and_a_jolt(errors_in):
    errors = errors_in(*filmed(random_plot("test", (12, 12), frozenset(TROUBLES)), np.arange(1.4, 6, 0.2)))
    assert None not in errors and max(errors) < OFF_CENTRE


def test_a_leap_of_exactly_one_cell_is_no_slip(errors_in):
    [frame], [nodes] = filmed(random_plot("test", (12, 12), frozenset()), [2])
    pitch = round(nodes[6, 7, 0] - nodes[6, 6, 0])
    assert max(errors_in([frame, np.roll(frame, pitch, 1)], [nodes, nodes + np.array([pitch, 0])])) < OFF_CENTRE


def test_another_puzzle_in_the_very_same_place_is_not_followed(errors_in):
    plot = random_plot("test", (7, 7), frozenset())
    ([one], [nodes]), ([other], _) = filmed(plot, [2]), filmed(replace(plot, pages=plot.pages[::-1]), [2])
    assert [error is None for error in errors_in([one, other, one], [nodes] * 3)] == [False, True, False]
    # After a longer gap only a reading may say that it is the same board.
    assert errors_in([one, other, one], [nodes] * 3, gap=500)[2] is None


def test_nor_is_a_small_one_whose_few_blocks_fit_by_chance(errors_in):
    rng = Random(1)
    pictures = [clean_board(unique_puzzle(rng, 5, 5)) for _ in range(12)]
    frames = [cv2.warpAffine(pixels, np.eye(2, 3), (720, 1280), borderValue=(255,) * 3) for pixels, _ in pictures]
    nodes = pictures[0][1].nodes
    assert all(errors_in(pair, [nodes] * 2)[1] is None for pair in pairwise(frames))


@pytest.mark.parametrize("turns_back", [False, True])
def test_the_track_ends_as_the_page_turns(errors_in, turns_back):
    plot = replace(random_plot("test", (7, 7), frozenset()), turns_back=turns_back)
    times = TURN_STARTS + np.linspace(0, plot.turn_seconds, 10)
    errors, film = errors_in(*filmed(plot, times)), Film(plot)
    gone = [error for error, time in zip(errors, times, strict=True) if film.sights(time)[0].uncovered < 0.5]
    assert errors[1] < OFF_CENTRE and gone and set(gone) == {None}


def test_the_track_turns_with_a_board_that_is_read_another_way_up(camera, address):
    nodes = [[[100 + 50 * x, 200 + 50 * y] for x in range(6)] for y in range(6)]
    with camera.page(address) as page:
        assert page.evaluate(READ_TURNED, nodes) == [[350, 450]]


def test_the_chosen_board_of_four_is_remembered_out_of_sight(camera, address):
    places = [(left, top) for top in (100, 500) for left in (50, 400)]
    grids = [[[[left + 50 * x, top + 50 * y] for x in range(6)] for y in range(6)] for left, top in places]
    with camera.page(address) as page:
        assert page.evaluate(LOWER_THE_PHONE, grids) == ["0", "1", "2", "3"]


@pytest.fixture(scope="module")
def truth(camera, tmp_path_factory):
    write_video(random_plot("test", (7, 7), frozenset()), video := tmp_path_factory.mktemp("film") / "a.mjpeg", 2, 2.5)
    camera.load(video)
    return json.loads(video.with_suffix(".json").read_text())


@pytest.fixture
def opened(camera, address, truth):
    """Opens the viewfinder. A script error or a breach of the content policy fails the test."""
    pages, problems = [], []

    def opened(name="Live camera", before="", **options):
        pages.append(page := camera.page(address, **options))
        page.set_default_timeout(SLOW)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.evaluate(f"() => {{ {KEEP_STREAMS} {before} }}")
        if name:
            press(page, name)
        return page

    yield opened
    pages[0].context.close()
    assert not problems


def says(page, words):
    expect(page.locator(".said")).to_contain_text(words, timeout=SLOW)


def press(page, *names):
    for name in names:
        if name in ("Live camera", "Watch a window", messages("uz")["Live camera"]):
            page.locator(".start, .ways").wait_for()
            if page.locator(".start").count():
                page.locator(".begin .link").click()
        page.get_by_role("button", name=name, exact=True).click()


def shot(page, name):
    folder = os.environ.get("AKARI_SCREENSHOTS")
    if folder:
        page.screenshot(path=f"{folder}/viewfinder-{name}.png")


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
    page.get_by_role("button", name="Hint").click()
    says(page, "Look at")
    shot(page, "hint")
    page.get_by_role("button", name="Solution").click()
    says(page, "These lamps solve the puzzle.")
    assert coloured_cells(page, truth) == sorted(solve(board).lamps)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("[data-cell]")).to_have_count(49, timeout=SLOW)
    assert page.locator("[data-cell][aria-label*=lamp]").count() == len(board.lamps)
    assert running(page) == 0


def test_a_doubtful_cell_and_a_doubtful_mark_are_each_shown_and_explained(opened):
    def doubting(route):
        reply = route.fetch().json()
        for sighting in reply["sightings"]:
            if is_taken and sighting["board"]:
                sighting["board"]["doubtful_marks"] = [[3, 3]]
            else:
                sighting |= {"board": None, "doubtful": [[3, 3]]}
        route.fulfill(json=reply)

    is_taken = False
    page = opened(None)
    page.route("**/play/look*", doubting)
    press(page, "Live camera")
    says(page, "Cells with a question mark were not read surely.")
    assert page.evaluate(HAS_QUESTION_BADGE)
    shot(page, "doubtful-cell")
    is_taken = True
    says(page, "A dashed ring is a mark that was not read surely.")
    assert not page.evaluate(HAS_QUESTION_BADGE)
    shot(page, "doubtful-mark")
    page.unroute_all(behavior="ignoreErrors")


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
    page.wait_for_function("() => lenses.length === 2")
    page.get_by_role("button", name="Back").click()
    press(page, "Live camera")
    page.wait_for_function("() => lenses.length === 3")
    assert page.evaluate("lenses") == [None, "wide", "wide"]


def test_a_scrambled_canvas_is_said(opened):
    noise = "CanvasRenderingContext2D.prototype.getImageData = () => new ImageData(16, 16);"
    says(opened(before=noise), "scrambles pictures")


def test_a_game_in_a_shared_tab_is_followed_checked_hinted_at_and_played_on(camera, address, opened):
    def play(*cells):
        for r, c in cells:
            tab.locator(f"[data-cell='{r},{c}']").dispatch_event("click")

    board = unique_puzzle(Random(1), 7, 7)
    lamps = solve(board).lamps
    r, c = wrong = next(cell for cell in board.seen_from(lamps[-1]) if cell not in board.seen_from(lamps[0]))
    page = opened(None, **DESKTOP)
    tab = game_tab(page, f"{address}/#{to_tatham(board)}")
    page.bring_to_front()
    press(page, "Watch a window")
    says(page, "Got it: 7 × 7")
    play(lamps[0])
    says(page, "Your marks: 1 lamp, 0 crosses")
    press(page, "Check")
    says(page, "Right so far")
    play(wrong)
    says(page, "1 thing is wrong")
    shot(page, "window")
    play(wrong, wrong)
    says(page, "Right so far")

    press(page, "Hint", "More", "More")
    says(page, "Ring: the cell to mark")
    play(wrong)
    says(page, "Your marks: 2 lamps")
    press(page, "Next step")
    says(page, f"take away the one at row {r + 1} column {c + 1}")

    tab.goto(f"{address}/#{to_tatham(unique_puzzle(Random(2), 6, 6))}")
    says(page, "Got it: 6 × 6")
    expect(page.get_by_role("button", name="Hint")).to_be_visible()


def test_next_board_moves_the_choice_and_its_hint_outlasts_a_lowered_phone(opened):
    boards = [unique_puzzle(Random(seed), 7, 7) for seed in range(1, 5)]
    page = opened(None)
    show_boards(page, boards)
    press(page, "Live camera")
    page.wait_for_function("() => painted.at(-1)?.boards.filter(({ found }) => found).length === 4")
    chosen = "painted.at(-1).boards.find(({ isChosen }) => isChosen)?.found.rows.join()"
    visited = [page.evaluate(chosen)]
    for _ in range(3):
        press(page, "Next board")
        page.wait_for_function(f"(before) => {chosen} !== before", arg=visited[-1])
        visited.append(page.evaluate(chosen))
    assert sorted(visited) == sorted(",".join(board.rows) for board in boards)
    press(page, "Hint")
    says(page, "Look at")
    show_boards(page, [])
    says(page, "Your board is out of sight")
    says(page, "Look at")
    shot(page, "lowered")
    show_boards(page, boards)
    page.wait_for_function("() => painted.at(-1).boards.length === 4")
    assert page.evaluate(chosen) == visited[-1]
    says(page, "Look at")
    expect(page.locator(".said")).not_to_contain_text("out of")


def test_a_windows_hint_goes_with_its_page_and_its_buttons_with_the_sharing(opened):
    def enabled():
        return [name for name in ("Check", "Solution", "Play") if page.get_by_role("button", name=name).is_enabled()]

    one, other = unique_puzzle(Random(1), 7, 7), unique_puzzle(Random(2), 6, 6)
    page = opened(None, **DESKTOP)
    show_boards(page, [one])
    press(page, "Watch a window", "Hint")
    says(page, "Look at")
    show_boards(page, [None, None, None, other])
    says(page, "Got it: 6 × 6")
    press(page, "Hint")
    says(page, "Look at")
    show_boards(page, [])
    expect(page.get_by_role("button", name="Play")).to_be_disabled(timeout=SLOW)
    expect(page.locator(".said")).not_to_contain_text("Look at", timeout=SLOW)

    show_boards(page, [one])
    says(page, "Got it: 7 × 7")
    assert enabled() == ["Check", "Solution", "Play"]
    page.evaluate("stream.getTracks()[0].dispatchEvent(new Event('ended'))")
    page.get_by_role("button", name="Choose a window").wait_for()
    assert enabled() == ["Play"]
    expect(page.get_by_role("button", name="Hint")).to_be_disabled()


def test_a_window_that_scrolls_keeps_its_marks_says_that_it_waits_and_catches_up(opened):
    def show(name, scrolled=0):
        picture = Image.open(ROOT / "tests" / "data" / f"{name}.png")
        picture = picture.transform(picture.size, Image.AFFINE, (1, 0, 0, 0, 1, scrolled))
        page.evaluate(SHOW, base64.b64encode(png(picture)).decode())

    page = opened(None, **DESKTOP)
    show("light-empty")
    press(page, "Watch a window")
    says(page, "Got it: 5 × 5")
    show("light-empty", 215)
    says(page, "New marks are read once the whole board is in view.")
    assert "Your marks" not in page.locator(".said").inner_text()
    show("light-lit")
    says(page, "Solved!")


def test_play_on_the_same_paper_goes_on_with_the_same_game_and_takes_only_sure_news(opened, truth):
    def marked(route):
        reply = route.fetch().json()
        for board in filter(None, (sighting["board"] for sighting in reply["sightings"])):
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
        expect(page.locator("[data-cell]")).to_have_count(49, timeout=SLOW)
        rows = page.evaluate(MARKS).split()
        assert "".join(rows[r][c] for r, c in cells) == expected
        page.locator(f"[data-cell='{own[0]},{own[1]}']").click()
        press(page, "New or saved puzzle")
        expect(page.locator("#saved .entry")).to_have_count(1)
    page.unroute_all(behavior="ignoreErrors")


def test_without_permission_a_photo_still_works(opened):
    page = opened(permissions=[])
    says(page, "take a photo")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Take a photo").click()
    chooser.value.set_files(SAMPLES / "book.jpg")
    expect(page.locator("[data-cell]")).to_have_count(100, timeout=SLOW)


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run `make lint-page`")
def test_it_speaks_uzbek_fits_a_phone_and_is_accessible(opened):
    page = opened(messages("uz")["Live camera"], locale="uz")
    says(page, "O‘qildi: 7 × 7")
    page.evaluate(AXE.read_text())
    assert page.evaluate("axe.run().then(({ violations }) => violations.map(({ id }) => id))") == []
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [390, 720]
