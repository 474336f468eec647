"""What the page's routes do, in a worker process. Only plain data goes back to the server."""

import io
from dataclasses import replace

from akari_lens.asking.inputs import from_bytes
from akari_lens.playing.calls import call, perform
from akari_lens.playing.picturing import Picture
from akari_lens.playing.requests import Json
from akari_lens.saving.destinations import FORMATS
from vision.files import save
from vision.files.load import open_document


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
