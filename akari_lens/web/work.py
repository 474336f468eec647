"""What the routes do, in a worker process. Only plain data goes back to the server."""

import io
from dataclasses import replace

from akari_lens import driver
from akari_lens.asking.inputs import from_bytes
from akari_lens.playing.calls import call, perform
from akari_lens.playing.picturing import Picture
from akari_lens.playing.plays import command_of
from akari_lens.playing.requests import CommandName, Json
from akari_lens.saving.destinations import FORMATS
from akari_lens.web.errors import status_of
from akari_lens.web.requests import Query
from vision.files import save
from vision.files.load import open_document


def ask(data: bytes, command: CommandName, query: Query) -> tuple[Json, int]:
    """The command line's JSON, and the reply's status."""
    report = driver.run(from_bytes(query.name, data), command_of(command, dict(query)), query.options())
    return report.to_json(), status_of(report.error)


def on_frame(name: str, request: Json, frame: bytes) -> Json:
    with open_document(frame) as document:
        return call(name, request, document.numbered(1).pixels)


def on_file(name: str, request: Json, data: bytes) -> Json:
    return call(name, request, from_bytes(request.get("name", "upload"), data))


def picture(name: str, request: Json, data: bytes) -> Picture:
    """Its content is a file's bytes."""
    made: Picture = perform(name, request, from_bytes("upload", data))
    if isinstance(made.content, bytes):
        return made
    encoded = io.BytesIO()
    save.write_picture(encoded, FORMATS[made.suffix], made.content)
    return replace(made, content=encoded.getvalue())
