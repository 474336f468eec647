"""The public API: a route for each command, with the command's own options as its query."""

import email
import email.policy
import io
import re
from dataclasses import replace
from typing import Any, get_args
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response

from akari_lens import driver
from akari_lens.asking.inputs import Input, from_bytes
from akari_lens.asking.options import OPTIONS, Option, Values, parsed
from akari_lens.commands.choosing import command_of, options_of
from akari_lens.known import knowing
from akari_lens.languages import _
from akari_lens.playing.opening import MAX_OPENED_PAGES
from akari_lens.playing.plays import SECONDS_A_BOARD
from akari_lens.playing.requests import CommandName, Json
from akari_lens.web.errors import as_json, status_of
from akari_lens.web.openapi import described
from akari_lens.web.requests import check_cells
from vision.errors import NoBoardError, UnreadableError, UsageError

ON_DISK = ("legend", "debug")  # a client has no say over this computer's files
YES_OR_NO = dict.fromkeys(("", "1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)
NAME = Option("What to call the input in the reply.", "TEXT", str, "upload")
MOST_STATUSES = 100  # in a header, which a client may refuse if it is long

Pairs = list[tuple[str, str]]

router = APIRouter()


def queries_of(command: str) -> dict[str, Option]:
    own = {name: option for name, option in OPTIONS[command].items() if name not in ON_DISK}
    return own | {
        "ocr": replace(own["ocr"], choices=("auto", "builtin")),  # Tesseract would write the picture to the disk
        "known": replace(own["known"], help="A puzzle that the picture is expected to show, as a link or text."),
        "timeout": replace(own["timeout"], default=SECONDS_A_BOARD),
        "name": NAME,
    }


def _add_route(command: str) -> None:
    @router.post(
        f"/api/{command}", name=command, operation_id=command, openapi_extra=described(command, queries_of(command))
    )
    async def route(request: Request) -> Response:
        lane = request.app.state.pictures
        body = await lane.body_of(request)
        kind = request.headers.get("content-type", "")
        wants_picture = _prefers_png(request.headers.get("accept", ""))
        query = request.query_params.multi_items()
        result, status, picture = await lane.run(request, answer, command, query, kind, body, wants_picture)
        response = Response(picture, media_type="image/png") if picture else as_json(result, status)
        response.headers["Akari-Status"] = ",".join(board["status"] for board in result["boards"][:MOST_STATUSES])
        response.headers["Vary"] = "Accept"
        return response


def _prefers_png(accept: str) -> bool:
    """Of equals, the first wins."""
    offers = re.findall(r"(image/png|image/\*|application/json|\*/\*)\s*(?:;\s*q=([01]\.?[0-9]*))?", accept.lower())
    return str(max([("", "0"), *offers], key=lambda offer: float(offer[1] or 1))[0]).startswith("image")


def answer(command: str, query: Pairs, kind: str, body: bytes, wants_picture: bool) -> tuple[Json, int, bytes]:
    """The command's JSON, the reply's status, and any picture. It runs in a worker process."""
    data, fields = unpacked(kind, body)
    values = _values(command, fields + query)
    check_cells(values["size"])
    known = [Input("text", text.encode(errors="replace")) for text in values["known"]]  # never a path
    options, notes = knowing(replace(options_of(values), most_pages=MAX_OPENED_PAGES), known, values["lang"])
    report = driver.run(from_bytes(values["name"], data), command_of(command, values), options)
    picture = io.BytesIO()
    if wants_picture and not report.error:
        report.image().save(picture, "PNG", compress_level=1)
    is_pictureless = wants_picture and isinstance(report.error, NoBoardError)
    result = replace(report, warnings=notes + report.warnings).to_json()
    return result, 422 if is_pictureless else status_of(report.error), picture.getvalue()


def unpacked(kind: str, body: bytes) -> tuple[bytes, Pairs]:
    """The input, and a form's other fields. curl calls any body URL-encoded, so that is a form only by its field."""
    if kind.lower().startswith("multipart/form-data"):
        form = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=email.policy.HTTP)
        if form.defects:
            raise UnreadableError(_("the upload broke off; send it again"))
        parts = [(part.get_param("name", "", "content-disposition"), part) for part in form.iter_parts()]
        fields = [(str(name), bytes(part.get_payload(decode=True) or b"")) for name, part in parts]
        named = [("name", part.get_filename() or "") for name, part in parts if name == "file" and part.get_filename()]
    elif "urlencoded" in kind.lower() and re.match(rb"([\w-]+=[^&]*&)*file=", body):
        fields = [(name, text.encode()) for name, text in parse_qsl(body.decode(errors="replace"), True)]
        named = []
    elif "urlencoded" in kind.lower() and re.fullmatch(rb"[.#0-4*+]{9,}", body):
        raise UsageError(_("the board is all on one line; curl's -d drops line ends, so use --data-binary"))
    else:
        return body, []
    files = [content for name, content in fields if name == "file"]
    if len(files) != 1:
        raise UsageError(_("the form has {count} fields named file; send one").format(count=len(files)))
    return files[0], named + [(name, text.decode(errors="replace")) for name, text in fields if name != "file"]


def _values(command: str, pairs: Pairs) -> Values:
    options = queries_of(command)
    given: dict[str, Any] = {}
    for typed, text in pairs:
        name = typed.replace("-", "_")
        if name not in options:
            sentence = _("there is no option {name!r} for {command} here; use one of {choices}")
            raise UsageError(sentence.format(command=command, name=typed, choices=", ".join(options).replace("_", "-")))
        if options[name].is_flag and text.lower() not in YES_OR_NO:
            raise UsageError(_("the option {name} is true or false; give one of those").format(name=typed))
        value = YES_OR_NO[text.lower()] if options[name].is_flag else text
        given[name] = [*given.get(name, []), value] if options[name].is_repeated else value
    return parsed(options, given)


for _command in get_args(CommandName):
    _add_route(_command)
