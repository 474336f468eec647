"""The viewfinder's calls: the boards in a frame, and what is to be laid over one."""

import base64
import zlib

import numpy as np

from akari_lens.commands.answer import Answer
from akari_lens.commands.read import Read
from akari_lens.languages import _
from akari_lens.playing.opening import for_page
from akari_lens.playing.plays import SECONDS_A_BOARD, answered
from akari_lens.playing.requests import Json, LookRequest, OverlayRequest
from akari_lens.playing.teaching import legend_of
from solver import Board
from vision.arrays import Pixels
from vision.drawing import raster
from vision.drawing.figures import Figure, Symbols
from vision.drawing.placing import placed
from vision.grids.lattice import Lattice
from vision.live import looking
from vision.live.detection import Detection
from vision.live.pooling import WITNESSES
from vision.live.track import Track

MARGIN = 1  # cells around an overlay, for the numbers of rows and columns
OVERLAY_SIDE, LARGEST_CELL = 720, 64  # pixels; a frame shows no more
UNSEEN = 8  # an alpha too faint to notice


def look(request: LookRequest, frame: Pixels) -> Json:
    tracks = {key: Track.from_text(text) for key, text in request.get("states", {}).items()}
    legend = legend_of(request.get("legend", []))
    seen = looking.look(frame, tracks, request.get("is_screen", False), request.get("is_still", False), legend)
    return {"detections": list(map(_detection_json, seen.detections)), "advice": seen.advice and _(seen.advice)}


def _detection_json(detection: Detection) -> Json:
    track = detection.track
    found = detection.verdict.found
    return {
        "key": detection.key,
        "state": track.to_text(),
        "nodes": detection.reading.lattice.nodes.round(1).tolist(),
        "confidence": track.confidence,
        "is_solved": detection.is_playable,
        "doubtful": found.doubtful if len(track.observations) > WITNESSES else [],
        "is_turned": detection.is_turned,
        "is_changing": track.marks is not None and track.marks.is_changing,
        "board": for_page(Read().answer(found, SECONDS_A_BOARD)) if track.marks else None,
    }


def overlay(play: OverlayRequest) -> Json:
    """A play's answer, drawn flat on a see-through sheet."""
    board = Board.from_marked(play["cells"])
    rows = board.height + 2 * MARGIN
    columns = board.width + 2 * MARGIN
    cell = min(OVERLAY_SIDE // max(rows, columns), LARGEST_CELL)
    places = np.stack(np.meshgrid(np.arange(board.width + 1), np.arange(board.height + 1)), -1)
    lattice = Lattice((places + MARGIN) * cell - 0.5)
    answer = answered({**play, "in_picture": play["cells"], "page": None, "nodes": lattice.nodes.tolist()})
    pixels = _see_through(answer, lattice, rows * cell, columns * cell)
    is_inked = pixels[..., 3].reshape(rows, cell, columns, cell).max((1, 3)) > UNSEEN
    sheet = {
        "cell": cell,
        "margin": MARGIN,
        "inked": np.argwhere(is_inked.T).tolist(),  # the column and row of each cell that is worth painting
        "pixels": base64.b64encode(zlib.compress(pixels.tobytes(), 1)).decode(),
    }
    return {"sheet": sheet}


def _see_through(answer: Answer, lattice: Lattice, height: int, width: int) -> Pixels:
    """Red, green, blue and alpha. Painted on black and on white, a pixel differs by as much as shows through it."""
    figures = [each for each in answer.figures() if not _is_doubt(each)]  # the viewfinder rings those itself
    strokes = placed(figures, lattice)
    on_black, on_white = (np.full((height, width, 3), ground, np.uint8) for ground in (0, 255))
    raster.paint(on_black, strokes)
    raster.paint(on_white, strokes)
    alpha = 255 - (np.maximum(on_white[..., 1], on_black[..., 1]) - on_black[..., 1])
    sheet = np.dstack([on_black[..., ::-1], alpha])
    is_tinted = (alpha > 0) & (alpha < 255)
    sheet[is_tinted, :3] = np.minimum(sheet[is_tinted, :3] * (255 / alpha[is_tinted, None]), 255)
    return sheet


def _is_doubt(figure: Figure) -> bool:
    return isinstance(figure, Symbols) and figure.sprite == "doubt"
