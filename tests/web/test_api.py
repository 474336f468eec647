import io
import re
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
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from starlette.testclient import TestClient

import akari_lens
from akari_lens.web import api, capacity, lanes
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


def upload(client):
    return "/api/uploads/" + client.post("/api/files", content=WOOD).json()["upload"]


def play(board, **changes):
    return {"command": "solve", "cells": board["rows"], "in_picture": board["rows"], "nodes": board["nodes"]} | changes


@pytest.mark.parametrize("command", ["solve", "read", "hint", "check"])
def test_the_result_is_the_command_lines(client, akari, command):
    expected = akari(command, "played.png", "--json", "--no-image", "--ocr", "builtin").results[0]
    assert (
        client.post(f"/api/{command}?name=played.png", content=(SAMPLES / "played.png").read_bytes()).json() == expected
    )


def test_upload_play_and_download(client):
    url = upload(client)
    (board,) = client.post(f"{url}/read", json={}).json()["boards"]
    assert (board["rows"], board["lamps"]) == (list(EXAMPLE.rows), [])
    assert client.post(f"{url}/picture", json={"page": 1}).headers["full-size"] == "576x672"
    assert as_cells(client.post("/api/play/solve", json={"cells": board["rows"]}).json()["lamps"]) == EXAMPLE_LAMPS
    answer = client.post(f"{url}/answer", json={"boards": [play(board)]})
    assert Image.open(io.BytesIO(answer.content)).size == (576, 672)
    for wrong in (
        {"cells": ["..", "."]},
        {"nodes": []},
        {"doubtful": [[9, 9]]},
        {"command": "win"},
        {"in_picture": ["."]},
        {"page": 3},
    ):
        assert client.post(f"{url}/answer", json={"boards": [play(board, **wrong)]}).status_code == 400
    assert client.post(f"{url}/picture", json={"page": 2}).status_code == 400


@pytest.mark.parametrize(
    ("command", "query", "flags"),
    [
        ("hint", "depth=nudge", "--depth nudge"),
        ("hint", "next-lamp&lang=uz", "--next-lamp --lang uz"),
        ("hint", "all=true&crux=0", "--all"),
        ("solve", "set=3,3%3D1&set=1,1=*&difficulty=1", "--set 3,3=1 --set 1,1=* --difficulty"),
        ("solve", "tile=3,3%3D1&accept=yes", "--tile 3,3=1 --accept"),
        ("read", "format=tatham", "--format tatham"),
        ("check", "known=4x4:c0a1dBe", "--known 4x4:c0a1dBe"),
    ],
)
def test_the_query_takes_the_commands_options(client, akari, command, query, flags):
    expected = akari(command, "wood.jpg", "--json", "--no-image", *flags.split()).results[0]
    assert client.post(f"/api/{command}?name=wood.jpg&{query}", content=WOOD).json() == expected
    assert client.post(f"/api/{command}?name=wood.jpg", content=WOOD).json() != expected


@pytest.mark.parametrize(
    "query",
    [
        "dept=nudge",
        "depth=all",
        "crux=perhaps",
        "steps=" + "9" * 30,
        "all&crux",
        "marks",
        "legend=a",
        "debug=a",
        "ocr=tesseract",
    ],
)
def test_any_other_query_is_refused_by_name(client, query):
    reply = client.post(f"/api/hint?{query}", content=WOOD)
    assert reply.status_code == 400 and re.split("[=&]", query)[0] in reply.json()["error"]["message"]


def test_known_puzzles_are_never_read_from_the_servers_disk(client):
    reply = client.post("/api/check", params={"known": str(SAMPLES / "wood.txt")}, content=WOOD)
    assert (reply.status_code, reply.json()["boards"]) == (422, [])


def test_a_form_is_taken_with_its_files_name_and_its_other_fields(client):
    expected = client.post("/api/hint?name=yog‘och.jpg&depth=nudge", content=WOOD).json()
    assert client.post("/api/hint", files={"file": ("yog‘och.jpg", WOOD)}, data={"depth": "nudge"}).json() == expected
    assert client.post("/api/read", data={"file": str(EXAMPLE)}).json()["boards"][0]["rows"] == list(EXAMPLE.rows)
    refusal = client.post("/api/solve", files={"photo": WOOD})
    assert refusal.status_code == 400 and "named file" in refusal.json()["error"]["message"]


def test_a_form_that_is_cut_short_is_refused(client):
    form = httpx.Request("POST", "http://localhost", files={"file": str(EXAMPLE).encode()})
    cut = form.read().partition(b"\n....")[0]
    assert (
        client.post("/api/solve", content=cut, headers={"content-type": form.headers["content-type"]}).status_code
        == 422
    )


@given(st.binary(max_size=40) | st.lists(st.sampled_from([b"\r", b"\n", b"--", b"\x85", b"\xff"])).map(b"".join))
def test_a_form_keeps_every_byte(data):
    request = httpx.Request("POST", "http://localhost", files={"file": ("a.png", data)})
    assert api.unpacked(request.headers["content-type"], request.read()) == (data, [("name", "a.png")])


def test_the_reply_is_the_picture_if_that_is_preferred(client):
    for body in (WOOD, str(EXAMPLE)):
        reply = client.post("/api/solve", content=body, headers={"accept": "application/json;q=0.5, image/png"})
        assert (reply.headers["content-type"], reply.headers["akari-status"]) == ("image/png", "solved")
        assert sorted(akari_lens.read(reply.content).boards[0].board.lamps) == EXAMPLE_LAMPS
    for accept in ("application/json, image/png", "image/png;q=0", "image/png;q=0.1, */*", ""):
        assert client.post("/api/solve", content=str(EXAMPLE), headers={"accept": accept}).json()["boards"]
    Image.new("RGB", (200, 200), "white").save(blank := io.BytesIO(), "PNG")
    reply = client.post("/api/solve", content=blank.getvalue(), headers={"accept": "image/png"})
    assert (reply.status_code, reply.json()["error"]["code"]) == (422, "no-board")


def test_the_description_has_just_the_public_routes(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert list(paths) == ["/api/solve", "/api/read", "/api/hint", "/api/check"]
    queries = {each["name"]: each["schema"] for each in paths["/api/hint"]["post"]["parameters"]}
    assert queries["depth"] == {"type": "string", "enum": ["nudge", "idea", "move"], "default": "move"}
    assert queries["set"]["type"] == "array" and "legend" not in queries


@pytest.mark.parametrize(
    ("method", "url", "body", "status"),
    [
        ("POST", "/api/solve", WOOD[:900], 422),
        ("POST", "/api/solve", b"", 422),
        ("POST", "/api/solve", str(SAMPLES / "wood.jpg").encode(), 422),
        ("POST", "/api/solve?size=big", WOOD, 400),
        ("POST", "/api/solve?size=256x256&corners=0,0,500,0,500,500,0,500", WOOD, 413),
        ("POST", "/api/play/hint", b"{", 400),
        ("POST", "/api/uploads/unknown/picture", b'{"page": 1}', 404),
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
    assert "Hozircha" in client.post("/api/check?lang=uz", content=WOOD).json()["boards"][0]["summary"]
    assert "serverda yo‘q" in client.post("/api/uploads/unknown/read?lang=uz", json={}).json()["error"]["message"]
    assert "sahifa" in client.post(f"{upload(client)}/picture?lang=uz", json={"page": 2}).json()["error"]["message"]
    assert "Kechirasiz" in client.get("/", headers={"host": "other.example", "accept-language": "uz-UZ,en;q=0.5"}).text


def test_a_grid_of_the_wrong_size_gets_a_warning(client):
    result = client.post("/api/read?corners=96,192,480,192,480,480,96,480", content=WOOD).json()
    assert len(result["boards"][0]["rows"]) == 3 and "looks 4x4" in result["warnings"][0]


def test_only_the_latest_uploads_are_kept():
    uploads = capacity.Uploads()
    keys = [uploads.keep(b"x") for _ in range(capacity.KEPT_UPLOADS + 1)]
    assert uploads[keys[1]] == b"x"
    with pytest.raises(capacity.NotFoundError):
        uploads[keys[0]]


def test_overload_is_told_busy_while_play_goes_on(client):
    lane = client.app.state.pictures
    with ExitStack() as held:
        for _ in range(lane.room):
            held.enter_context(lane.place())
        reply = client.post("/api/solve", content=WOOD)
        assert (reply.status_code, reply.json()["error"]["code"]) == (503, "busy")
        assert client.post("/api/play/solve", json={"cells": EXAMPLE.rows}).status_code == 200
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


@pytest.mark.parametrize("route", ["solve?difficulty", "read", "hint", "check"])
def test_the_description_has_every_field_of_a_reply(client, route):
    described = client.get("/openapi.json").json()["paths"]["/api/" + route.partition("?")[0]]["post"]["responses"]
    result = described["200"]["content"]["application/json"]["schema"]["properties"]
    reply = client.post(f"/api/{route}", content=f"{EXAMPLE}\n\n..\n..").json()
    fields = {name for board in reply["boards"] for name in board}
    assert (reply.keys(), fields) == (result.keys(), result["boards"]["items"]["properties"].keys())


def test_a_board_whose_line_ends_curl_has_dropped_is_not_blamed(client):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    reply = client.post("/api/solve", content="".join(EXAMPLE.rows), headers=headers)
    assert reply.status_code == 400 and "--data-binary" in reply.json()["error"]["message"]
