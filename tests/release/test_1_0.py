"""What release 1.0 promised. Whatever a later release takes away has its upgrade step in CHANGELOG.md."""

import json
import subprocess
import zlib
from pathlib import Path

import httpx
import pytest
from PIL import Image

import solver
import vision
from tests.support import EXAMPLE, EXAMPLE_LAMPS, SAMPLES, as_cells
from tools.running import AKARI, running_server

ID, ROWS, WOOD = "4x4:c0a1dBe", list(EXAMPLE.rows), (SAMPLES / "wood.jpg").read_bytes()
CORNERS = "96,192,480,192,480,576,96,576"
RESULT = {"input", "output", "error", "warnings", "boards"}
BOARD = {"rows", "status", "lamps", "lamp_pixels", "corners", "page", "player", "doubtful", "doubtful_marks"}
BOARD |= {"corrections", "summary", "fault"}
FIELDS = {
    "solve": {"mistakes"},
    "read": {"text"},
    "hint": {"steps", "complete", "dark"},
    "check": {"mistakes", "complete", "dark"},
}
READING = f"--ocr builtin --board 1 --set 3,3=# --size 4x4 --corners {CORNERS} --debug stages --jobs 1 --timeout 9"
DRAWING = ["-o out.png", "--output out/", "--no-image", "--lang uz"]
FLAGS = {
    "solve": [*DRAWING, "--difficulty"],
    "read": ["--format text", "--format puzzlink", "--format tatham", "--marks", "--no-image"],
    "hint": [*DRAWING, "--steps 2", "--all"],
    "check": DRAWING,
}


@pytest.mark.parametrize(("command", "flags"), [(name, flags) for name in FLAGS for flags in [READING, *FLAGS[name]]])
def test_commands_flags_and_fields(akari, command, flags):
    run = akari(command, "wood.jpg", "--json", *flags.split())
    (result,), (board,) = run.results, run.boards
    assert (run.code, board["rows"], board["status"]) == (0, ROWS, "solved")
    assert result.keys() >= RESULT and board.keys() >= BOARD | FIELDS[command]
    assert as_cells(board["lamps"]) == (EXAMPLE_LAMPS if command == "solve" else [])


def test_help_version_and_the_flags_that_need_a_desk(akari):
    assert "version" in akari("--version").out and "serve" in akari("-h").out
    assert "--clipboard" in akari("solve", "--help").out
    assert all(flag in akari("serve", "--help").out for flag in ("--port", "--lan"))


def test_nested_fields(akari):
    def board(*arguments):
        return akari(*arguments, "--json").boards[0]

    assert board("hint", ID)["steps"][0].keys() >= {"rule", "kind", "text", "lamps", "crosses", "because"}
    assert board("check", "played.png")["mistakes"][0].keys() >= {"cell", "text"}
    assert board("solve", "2x2:4c")["fault"].keys() >= {"cells", "text"}
    assert board("solve", ID)["player"] == {"lamps": [], "crosses": []}
    grade = {"level": "easy", "hardest_rule": 4, "what_ifs": 0, "longest_chain": 0}
    assert board("solve", ID, "--difficulty")["difficulty"].items() >= grade.items()


@pytest.mark.parametrize(
    ("arguments", "exit_code", "outcome"),
    [
        (f"solve {ID}", 0, "solved"),
        ("solve 2x2:d", 1, "multiple"),
        ("solve 2x2:4c", 1, "unsolvable"),
        ("solve 9x9:zzzc --timeout 1e-9", 1, "timeout"),
        ("read 2x2:4c", 0, "unsolvable"),
        ("check played.png", 1, "solved"),
        (f"solve {ID} --board 2", 2, "usage"),
        ("solve blank.png", 3, "no-board"),
        ("solve missing.png", 4, "unreadable"),
        ("solve 999x999:z", 4, "too-large"),
        ("solve wood.jpg -o book.jpg/inside/", 4, "unwritable"),
    ],
)
def test_exit_codes_statuses_and_error_codes(akari, arguments, exit_code, outcome):
    Image.new("RGB", (200, 200), "white").save("blank.png")
    run = akari(*arguments.split(), "--json")
    error = run.results[0]["error"]
    assert (run.code, error["code"] if error else run.boards[0]["status"]) == (exit_code, outcome)


@pytest.mark.parametrize(
    "text",
    [
        "...0\n.1..\n..#.\n....\n",
        "Puzzle 12\n.,.,.,0\n.,1,.,.\n.,.,X,.\n.,.,.,.",
        "_;_;_;0\r\n_;1;_;_\r\n_;_;B;_\r\n_;_;_;_",
        "\t\t\t0\n\t1\t\t\n\t\t#\t\n\t\t\t\n",
        "4 4\n- - - 0\n- 1 - -\n- - x -\n- - - -",
        "pzprv3\nlightup\n4\n4\n. . . 0\n. 1 . .\n. . - .\n. . . .",
        "https://puzz.link/p?akari/4/4/i5bh.k",
        ID,
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_forms_in(akari, text, encoding):
    assert akari("read", "-", stdin=text.encode(encoding)).out == "...0\n.1..\n..#.\n....\n"


def test_text_forms_out(akari):
    assert akari("read", ID, "--format", "puzzlink").out == "https://puzz.link/p?akari/4/4/i5bh.k\n"
    assert akari("read", ID, "--format", "tatham").out == f"{ID}\n"
    assert akari("read", "-", "--marks", stdin="*+.0\n.1..").out == "*+.0\n.1..\n"


def test_an_answer_signed_by_that_release_is_known_and_replaced(akari):
    signature = b"\n%%akari-lens %08x\n" % zlib.crc32(b"wood.jpg")
    Path("wood.solved.jpg").write_bytes(b"an earlier answer" + signature)
    assert akari("solve", "wood.jpg", "--json").results[0]["output"] == "wood.solved.jpg"
    assert Path("wood.solved.jpg").read_bytes().endswith(signature) and Image.open("wood.solved.jpg").width == 576


def test_python_cli_py():
    assert json.loads(subprocess.check_output([*AKARI, "solve", ID, "--json"]))["boards"][0]["rows"] == ROWS


def test_solver_names():
    board = solver.Board.parse("*..0\n.1+.\n..#.\n....")
    assert (list(board.rows), board.height, board.width) == (ROWS, 4, 4)
    assert (board.lamps, board.crosses, str(board)) == ({(0, 0)}, {(1, 2)}, "*..0\n.1+.\n..#.\n....")
    result = solver.solve(board, timeout=5)
    assert isinstance(result, solver.Result) and issubclass(solver.BoardError, ValueError)
    assert (result.status, result.lamps, result.other_lamps) == ("solved", EXAMPLE_LAMPS, [])


def test_vision_names():
    (found,) = vision.solve_image(WOOD, ocr="builtin", timeout=5)
    assert isinstance(found, vision.Found) and found.to_json().keys() >= BOARD - {"summary", "fault"}
    assert (found.rows, found.status, found.lamps) == (ROWS, "solved", EXAMPLE_LAMPS)
    assert (found.board, found.page, len(found.lamp_pixels), len(found.corners)) == (EXAMPLE, None, 4, 4)
    assert found.doubtful == found.doubtful_marks == found.corrections == [] and found.confidence[3][3] > 0.9
    assert vision.solve_image(Image.new("RGB", (200, 200))) == []
    with pytest.raises(vision.AkariError) as raised:
        vision.solve_image(b"")
    assert raised.value.code == "unreadable"


@pytest.fixture(scope="module")
def server():
    with running_server() as (_, address), httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize("command", FIELDS)
def test_command_routes(server, command):
    query = {"name": "wood", "board": 1, "size": "4x4", "corners": CORNERS, "lang": "uz"}
    query |= {"steps": 2} if command == "hint" else {}
    result = server.post(f"/api/{command}", params=query, content=WOOD).json()
    assert result.keys() >= RESULT and (result["input"], result["boards"][0]["rows"]) == ("wood", ROWS)
    assert result["boards"][0].keys() >= BOARD | FIELDS[command]


def test_route_statuses(server):
    replies = {
        (400, "usage"): server.post("/api/solve?size=big", content=WOOD),
        (403, "forbidden"): server.post("/api/solve", content=WOOD, headers={"origin": "null"}),
        (404, "not-found"): server.get("/api/uploads/none/pages/1"),
        (413, "too-large"): server.post("/api/solve", content=b"999x999:z"),
        (422, "unreadable"): server.post("/api/solve", content=WOOD[:900]),
    }
    assert [(reply.status_code, reply.json()["error"]["code"]) for reply in replies.values()] == list(replies)
