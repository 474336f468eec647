"""The page as an app, with no network: each thing that it asks of the engine. tests/web has the page's own ways."""

import base64
import io
import json
import zlib

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import akari_lens
from akari_lens import playing
from solver import Board, solve
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, EXAMPLE, SAMPLES, picture_of, truth, with_cell_hidden
from tests.web.player import Player, png
from tools.app.hosting import start
from vision import solve_image
from vision.drawing.clean import clean_board


@pytest.fixture
def phone(offline):
    """At the start screen. The engine runs on from test to test."""
    player = Player(offline, offline.url, has_touch=True)
    offline.evaluate("import('./navigation.js').then(({ go }) => go({ screen: 'start' }))")
    expect(offline.locator(".start")).to_be_visible()
    return player


def test_a_photo_is_read_checked_and_hinted_at_and_its_answer_saved(phone):
    (board,) = truth("book.jpg")
    expect(phone.page.get_by_text("ready to work offline")).to_be_visible()
    phone.press("Other ways to start")
    expect(phone.page.get_by_text("never leave this device")).to_be_visible()
    phone.press("Try a sample")
    phone.sees(board)
    phone.press("Hint")
    phone.reads("Look at")
    assert phone.download("Download this hint").suggested_filename.endswith(".hint.jpg")
    lamps = solve(board).lamps
    phone.tap(next(board.seen_from(lamps[0])))
    phone.press("Check")
    phone.reads("wrong")
    played = phone.marks
    phone.page.reload()
    phone.sees(played)
    start(phone.page)
    saved = phone.download("Download the answer").path()
    assert Image.open(saved).size == Image.open(SAMPLES / "book.jpg").size
    assert [sorted(found.board.lamps) for found in solve_image(saved, ocr="builtin")] == [lamps]


def test_practice_in_uzbek(phone):
    phone.press("Other ways to start")
    phone.page.get_by_label("Size").select_option("5")
    phone.press("Play", "Menu", "Solve")
    phone.reads("The solution")
    assert len(phone.marks.split()) == 5
    asked = "import('./host.js').then((host) => host.call('open', { text: '4x4:c0', lang: 'uz' }))"
    assert phone.page.evaluate(asked) == playing.call("open", {"text": "4x4:c0", "lang": "uz"})


def test_a_doubtful_cell_is_corrected(phone):
    phone.give("thumb.png", png(with_cell_hidden(AMBIGUOUS, AMBIGUOUS_CELL)))
    expect(phone.page.locator(".cell.doubt")).to_have_attribute("data-cell", "{},{}".format(*AMBIGUOUS_CELL))
    phone.press(AMBIGUOUS[AMBIGUOUS_CELL], "All is right", "Menu", "Solve")
    phone.reads("The solution")


def test_corners_are_placed(phone):
    board = Board((".....", ".#...", "...#.", "#....", "....."))  # no clue and several solutions, so not reported
    pixels, lattice = clean_board(board)
    phone.give("bare.png", png(Image.fromarray(pixels)))
    phone.drag_corners_to(lattice.corners.tolist())
    phone.page.get_by_label("Rows").press("Enter")
    phone.sees(board)


def test_a_pdf_is_opened_and_its_answer_is_that_pdf(phone):
    Image.new("RGB", (300, 300), "white").save(
        data := io.BytesIO(), "PDF", save_all=True, append_images=[picture_of(EXAMPLE)]
    )
    phone.give("book.pdf", data.getvalue())
    phone.sees(EXAMPLE)
    saved = phone.download("Download the answer")
    assert saved.suggested_filename == "book.solved.pdf"
    report = akari_lens.read(saved.path().read_bytes(), ocr="builtin")
    assert [(each.page, sorted(each.found.board.lamps)) for each in report.boards] == [(2, solve(EXAMPLE).lamps)]
    assert report.page_count == 2


def test_a_cameras_frame_is_looked_at_and_gets_its_lamps(phone):
    detections, sheet = phone.page.evaluate(
        """async (cells) => {
            const host = await import("./host.js");
            const picture = await createImageBitmap(await (await fetch("sample.jpg")).blob());
            const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
            pen.drawImage(picture, 0, 0);
            const frame = pen.getImageData(0, 0, picture.width, picture.height);
            const { detections } = await host.call("look", { states: {} }, frame);
            return [detections, (await host.call("overlay", { command: "solve", cells })).sheet];
        }""",
        list(EXAMPLE.rows),
    )
    assert [np.shape(each["nodes"]) for each in detections] == [(11, 11, 2)]
    expected = playing.call("overlay", {"command": "solve", "cells": EXAMPLE.rows})["sheet"]
    ours, theirs = (
        np.frombuffer(zlib.decompress(base64.b64decode(each["pixels"])), np.uint8) for each in (sheet, expected)
    )
    assert theirs.any() and np.abs(ours.astype(int) - theirs)[3::4].max() < 16  # of the alpha


def test_the_viewfinder_takes_a_board_checks_it_and_hands_it_over(phone):
    phone.press("Other ways to start", "Live camera")
    expect(phone.page.locator(".said")).to_contain_text("Got it: 10 × 10")
    phone.press("Check")
    expect(phone.page.locator(".said")).to_contain_text("Right so far")
    phone.press("Play")
    phone.sees(truth("book.jpg")[0])


def test_it_can_be_installed(phone):
    devtools = phone.page.context.new_cdp_session(phone.page)
    errors = [each["errorId"] for each in devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]]
    assert set(errors) <= {"in-incognito"}


def share(page, files):
    """As a share sheet does, by the manifest."""
    target = json.loads(page.context.new_cdp_session(page).send("Page.getAppManifest")["data"])["share_target"]
    assert {"image/*", "application/pdf"} < set(target["params"]["files"][0]["accept"])
    page.evaluate(
        """({ action, method, enctype, params }) => {
            const form = Object.assign(document.createElement("form"), { action, method, enctype });
            const settings = { type: "file", multiple: true, name: params.files[0].name };
            form.append(Object.assign(document.createElement("input"), settings));
            document.body.replaceChildren(form);
        }""",
        target,
    )
    if files:
        page.set_input_files("input", files)
    else:
        page.evaluate("document.forms[0].replaceChildren()")
    with page.expect_navigation():
        page.evaluate("document.forms[0].submit()")
    start(page)


def test_a_screenshot_and_a_pdf_are_shared_at_once(phone, tmp_path):
    picture_of(EXAMPLE).save(tmp_path / "daftar №1.pdf")
    share(phone.page, [SAMPLES / "dark.png", tmp_path / "daftar №1.pdf"])
    expect(phone.page.get_by_role("button", name="dark.png")).to_be_visible()
    phone.page.get_by_role("button", name="daftar №1.pdf").click()
    phone.sees(EXAMPLE)
    assert phone.page.evaluate("import('./host.js').then((host) => host.shared())") is None


def test_an_empty_share_offers_the_file_picker(phone):
    share(phone.page, [])
    with phone.page.expect_file_chooser() as chooser:
        phone.page.get_by_role("alert").get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(SAMPLES / "dark.png")
    phone.sees(truth("dark.png")[0])
