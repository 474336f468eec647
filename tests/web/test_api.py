import io
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import click
import cv2
import httpx
import numpy as np
import pytest
from PIL import Image
from starlette.testclient import TestClient

from akari_lens.web import capacity, lanes
from akari_lens.web.app import create_app
from akari_lens.web.qr import qr_code
from tests.support import EXAMPLE, EXAMPLE_LAMPS, ROOT, SAMPLES, as_cells, needs_posix
from tools.running import AKARI, LONG_WORK, running_server

WOOD = (SAMPLES / "wood.jpg").read_bytes()


@contextmanager
def client_of(app, address):
    yield TestClient(app, address)
    app.state.pictures.stop()
    app.state.boards.stop()


@pytest.fixture(scope="module")
def client():
    with client_of(create_app(), "http://127.0.0.1:8000") as client:
        yield client


@pytest.fixture
def lan_client():
    with client_of(create_app("secret"), "http://192.168.1.5:8000") as client:
        yield client


def play(board, **changes):
    return {"command": "solve", "cells": board["rows"], "in_picture": board["rows"], "nodes": board["nodes"]} | changes


@pytest.mark.parametrize("command", ["solve", "read", "hint", "check"])
def test_the_result_is_the_command_lines(client, akari, command):
    expected = akari(command, "played.png", "--json", "--no-image", "--ocr", "builtin").results[0]
    assert (
        client.post(f"/api/{command}?name=played.png", content=(SAMPLES / "played.png").read_bytes()).json() == expected
    )


def test_upload_play_and_download(client):
    result = client.post("/api/uploads", content=WOOD).json()
    (board,), url = result["boards"], f"/api/uploads/{result['upload']}"
    assert (board["rows"], board["lamps"]) == (list(EXAMPLE.rows), [])
    assert client.get(f"{url}/pages/1").headers["full-size"] == "576x672"
    assert as_cells(client.post("/api/board", json=play(board)).json()["lamps"]) == EXAMPLE_LAMPS
    assert Image.open(io.BytesIO(client.post(f"{url}/answer", json={"boards": [play(board)]}).content)).size == (
        576,
        672,
    )
    for wrong in (
        {"cells": ["..", "."]},
        {"nodes": []},
        {"doubtful": [[9, 9]]},
        {"command": "win"},
        {"in_picture": ["."]},
    ):
        assert client.post("/api/board", json=play(board, **wrong)).status_code == 400
    assert client.post(f"{url}/answer", json={"boards": [play(board, page=3)]}).status_code == 400
    assert client.get(f"{url}/pages/2").status_code == 400


@pytest.mark.parametrize(
    ("method", "url", "body", "status"),
    [
        ("POST", "/api/solve", WOOD[:900], 422),
        ("POST", "/api/solve", b"", 422),
        ("POST", "/api/solve", str(SAMPLES / "wood.jpg").encode(), 422),
        ("POST", "/api/solve?size=big", WOOD, 400),
        ("POST", "/api/solve?size=256x256&corners=0,0,500,0,500,500,0,500", WOOD, 413),
        ("POST", "/api/board", b"{", 400),
        ("GET", "/api/uploads/unknown/pages/1", None, 404),
        ("GET", "/api/sprites/other", None, 404),
        ("GET", "/..%2Fapp.py", None, 404),
        ("GET", "/locales/xx.json", None, 404),
        ("POST", "/api/play/win", b"{}", 404),
        ("POST", "/api/play/read", b"{}", 404),
        ("POST", "/api/uploads/unknown/hint", b'{"cells": ["."]}', 404),
        ("POST", "/api/play/hint", b'{"cells": ["."], "lang": "xx"}', 400),
        ("POST", "/api/play/hint", b'{"cells": ["."], "steps": 0}', 400),
        ("POST", "/api/play/look", b"{}", 400),
        ("POST", "/api/solve?board=0", WOOD, 400),
        ("POST", "/api/uploads/unknown/read", b'{"corners": [1, 2]}', 400),
        ("POST", "/api/uploads/unknown/read", b'{"settings": [[[0, 0], "5"]]}', 400),
        ("POST", "/api/uploads/unknown/read", b"{}", 404),
        ("POST", "/api/uploads/unknown/read", b'{"size": [200, 200]}', 413),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals_are_sentences(client, method, url, body, status):
    reply = client.request(method, url, content=body)
    assert reply.status_code == status and reply.json()["error"]["message"].endswith(".")


def test_replies_and_refusals_are_in_the_requests_language(client):
    board = client.post("/api/uploads", content=WOOD).json()["boards"][0]
    assert "Halqa" in client.post("/api/board", json=play(board, command="hint", lang="uz")).json()["legend"]
    assert "serverda yo‘q" in client.get("/api/uploads/unknown/pages/1?lang=uz").json()["error"]["message"]
    key = client.post("/api/files", content=WOOD).json()["upload"]
    assert "sahifa" in client.get(f"/api/uploads/{key}/pages/2?lang=uz").json()["error"]["message"]
    assert "Kechirasiz" in client.get("/", headers={"host": "other.example", "accept-language": "uz-UZ,en;q=0.5"}).text


def test_a_grid_of_the_wrong_size_gets_a_warning(client):
    upload = client.post("/api/uploads", content=WOOD).json()["upload"]
    result = client.post(f"/api/uploads/{upload}/grid?corners=96,192,480,192,480,480,96,480").json()
    assert len(result["boards"][0]["rows"]) == 3 and "looks 4x4" in result["warnings"][0]


def test_only_the_latest_uploads_are_kept():
    uploads = capacity.Uploads()
    keys = [uploads.keep(b"x") for _ in range(capacity.KEPT_UPLOADS + 1)]
    assert uploads[keys[1]] == b"x"
    with pytest.raises(capacity.NotFoundError):
        uploads[keys[0]]


def test_overload_is_told_busy_while_play_goes_on(client):
    board, lane = client.post("/api/uploads", content=WOOD).json()["boards"][0], client.app.state.pictures
    with ExitStack() as held:
        for _ in range(lane.room):
            held.enter_context(lane.place())
        reply = client.post("/api/solve", content=WOOD)
        assert (reply.status_code, reply.json()["error"]["code"]) == (503, "busy")
        assert client.post("/api/board", json=play(board)).status_code == 200
    assert client.post("/api/solve", content=WOOD).status_code == 200


def test_a_request_has_one_deadline_for_all_its_boards(client, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lanes, "SECONDS_A_REQUEST", 0.5)
        reply = client.post("/api/hint?steps=100000", content=LONG_WORK)
    assert reply.status_code == 413 and "over 0.5 seconds" in reply.json()["error"]["message"]
    assert client.post("/api/read", content=WOOD).json()["boards"][0]["rows"] == list(EXAMPLE.rows)


def test_large_bodies_on_their_way_are_bounded(client, monkeypatch):
    monkeypatch.setattr(capacity, "FULL_BODIES", 0)
    assert client.post("/api/read", content=WOOD + bytes(capacity.SMALL_BODY)).status_code == 503
    assert client.post("/api/read", content="2x2:d").status_code == 200


def test_telemetry_is_off(client):
    assert not any(getattr(client.app, "_telemetry", {}).get(kind) for kind in ("tracing", "metrics", "logs"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "ascii"])
def test_the_qr_code_survives_a_pipe_in_any_encoding(encoding):
    link = "http://192.168.1.5:8000/?token=secret"
    lines = click.unstyle(qr_code(link, encoding)).encode(encoding).decode(encoding).split("\n")
    if "#" in lines[0]:
        light = [[square == "#" for square in line[::2]] for line in lines]
    else:
        light = [[square in half for square in line] for line in lines for half in ("█▀", "█▄")]
    picture = np.pad(np.kron(light, np.full((8, 8), 255)), 32, constant_values=255).astype(np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link


def test_host_origin_and_policy(client):
    assert "default-src 'none'" in client.get("/").headers["content-security-policy"]
    assert client.get("/", headers={"host": "localhost:8000"}).status_code == 200
    for headers in (
        {"host": "other.example"},
        {"host": "192.168.1.5"},
        {"origin": "http://other.example"},
        {"origin": "null"},
    ):
        assert client.post("/api/solve", content=WOOD, headers=headers).status_code == 403


def test_the_lan_needs_its_token(lan_client):
    client = lan_client
    assert [client.get(url).status_code for url in ("/", "/main.js", "/?token=guess", "/?token=é")] == [403] * 4
    assert client.post("/api/solve", content=WOOD, headers={"authorization": "Bearer secret"}).status_code == 200
    assert client.get("/?token=secret").url == "http://192.168.1.5:8000/"
    assert client.get("/main.js").status_code == 200
    assert client.get("/", headers={"host": "other.example"}).status_code == 403


def test_too_large_is_refused_before_the_body_is_sent(address):
    with socket.create_connection(("127.0.0.1", urlsplit(address).port), 10) as connection:
        connection.sendall(b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert httpx.post(f"{address}/api/solve", content=iter([bytes(10**6)] * 51), trust_env=False).status_code == 413


def test_a_taken_port(address):
    ran = subprocess.run([*AKARI, "serve", "--port", str(urlsplit(address).port)], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (4, 1) and "already in use" in ran.stderr


@needs_posix
def test_ctrl_c_stops_it_cleanly():
    with running_server() as (server, address):
        assert httpx.get(address, trust_env=False).status_code == 200
        server.send_signal(signal.SIGINT)
        assert (server.communicate()[0], server.returncode) == ("Stopped.\n", 0)


def test_the_pages_sample_is_the_book_photo():
    assert (ROOT / "akari_lens/web/static/sample.jpg").read_bytes() == (SAMPLES / "book.jpg").read_bytes()
