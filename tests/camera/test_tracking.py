"""The tracker and the choice of board, on chosen frames in Chromium. Nothing here depends on speed."""

import base64
from dataclasses import replace
from itertools import pairwise
from random import Random

import cv2
import numpy as np
import pytest

from solver.making import unique_puzzle
from tools.accuracy import OFF_CENTRE
from tools.videos.film import Film
from tools.videos.plot import TROUBLES, TURN_STARTS, random_plot
from vision.drawing.clean import clean_board
from vision.grids.lattice import Lattice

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
  boards.read([{ key: null, nodes, confidence: 1 }], null, frames);
  const turned = nodes.map((row) => row.toReversed()).toReversed();
  boards.read([{ key: "0", nodes: turned, confidence: 0.9, is_turned: true }], null, frames);
  return boards.seen.map(({ track }) => track.mesh.at([0, 0]).map(Math.round));
}"""
# Which boards are remembered, after a page of four with the last one chosen, and then two readings of nothing.
LOWER_THE_PHONE = """async (grids) => {
  const [{ Boards }, { Frame }] = [await import("/camera/boards.js"), await import("/camera/tracking/frame.js")];
  const [boards, frames] = [new Boards(), [new Frame(new ImageData(360, 640), 0.5, 0)]];
  const board = { rows: ["."], player: { lamps: [], crosses: [] }, doubtful: [], doubtful_marks: [], corrections: [] };
  boards.read(grids.map((nodes) => ({ key: null, nodes, confidence: 1, board })), null, frames);
  boards.choice.choose(boards.seen[3]);
  boards.loseSight();
  for (const _ of [1, 2]) boards.read([], null, frames);
  return Object.keys(boards.states);
}"""
# Each scene lasts a second, and gives its boards' left edges and sides, with the aim at (0, 0). After each, the chosen
# board, and those that still show what was asked of them.
CHOOSE = """async (scenes) => {
  const [{ Choice }, { Mesh }] = [await import("/camera/choice.js"), await import("/camera/tracking/mesh.js")];
  const [choice, boards, asked, steps] = [new Choice(), {}, new Set(), [0, 1, 2, 3, 4]];
  return scenes.map(({ tap, ...places }, second) => {
    for (const board of Object.values(boards)) board.track = null;
    const seen = Object.entries(places).map(([key, [left, side]]) => {
      const nodes = steps.map((y) => steps.map((x) => [left + (x * side) / 4, (y / 4 - 0.5) * side]));
      boards[key] ??= { key, taken: key < "a", confidence: 1, help: { clear: () => asked.delete(key) } };
      return Object.assign(boards[key], { track: { isSeen: true, mesh: Mesh.through(nodes) } });
    });
    if (tap) choice.choose(boards[tap], Boolean(asked.add(tap)));
    for (const step of steps) choice.follow(seen, [0, 0], 1000 * second + 200 * step);
    return `${choice.board?.key}:${[...asked].join("")}`;
  });
}"""
ON_A, ON_B = {"A": [-100, 200], "B": [120, 200]}, {"A": [-320, 200], "B": [-100, 200]}


@pytest.fixture(scope="module")
def blank(camera, address):
    """A page to run scripts in."""
    with camera.page(address) as page:
        yield page


@pytest.fixture(scope="module")
def errors_in(blank):
    """For each frame, the tracker's worst error in cells, or None where it has lost the board."""

    def errors_in(frames, truths, gap=100):
        pictures = [base64.b64encode(cv2.imencode(".jpg", frame)[1]).decode() for frame in frames]
        places = blank.evaluate(FOLLOW, [truths[0].tolist(), pictures, gap])
        return [
            centres and np.linalg.norm(centres - lattice.centres, axis=-1).max() / lattice.pitch
            for centres, lattice in zip(places, map(Lattice, truths), strict=True)
        ]

    return errors_in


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


def test_the_track_turns_with_a_board_that_is_read_another_way_up(blank):
    nodes = [[[100 + 50 * x, 200 + 50 * y] for x in range(6)] for y in range(6)]
    assert blank.evaluate(READ_TURNED, nodes) == [[350, 450]]


def test_the_chosen_board_of_four_is_remembered_out_of_sight(blank):
    places = [(left, top) for top in (100, 500) for left in (50, 400)]
    grids = [[[[left + 50 * x, top + 50 * y] for x in range(6)] for y in range(6)] for left, top in places]
    assert blank.evaluate(LOWER_THE_PHONE, grids) == ["0", "1", "2", "3"]


@pytest.mark.parametrize(
    ("scenes", "expected"),
    [
        pytest.param([ON_A, ON_B, ON_A], "A: B: A:", id="it follows the aim"),
        pytest.param([ON_A, ON_A | {"tap": "A"}, {"B": [-300, 600]}], "A: A:A B:A", id="moving in on another"),
        pytest.param([ON_A, {"A": [-320, 200], "b": [-100, 200]}], "A: b:", id="onto one that is still being read"),
        pytest.param([ON_A, ON_A | {"tap": "B"}, ON_A], "A: B:B B:B", id="a tap holds"),
        pytest.param([ON_B, ON_B | {"tap": "B"}, ON_A], "B: B:B A:B", id="until the camera is aimed anew"),
        pytest.param([ON_A, {"B": ON_A["B"]}, {}], "A: A: A:", id="a hand, and a lowered phone"),
        pytest.param(
            [ON_A, ON_A | {"tap": "A"}, ON_A | {"tap": "B"}, {"C": [400, 200]}, ON_A],
            "A: A:A B:AB C: A:",
            id="a new page clears every old board, wherever its own are",
        ),
    ],
)
def test_the_choice(blank, scenes, expected):
    assert blank.evaluate(CHOOSE, scenes) == expected.split()
