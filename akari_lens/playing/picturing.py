"""The calls that give a picture: a page to show, and a file with its answers drawn on."""

import io
from dataclasses import dataclass, replace

from akari_lens.asking.inputs import Input
from akari_lens.languages import _, speaking
from akari_lens.playing.plays import answered
from akari_lens.playing.requests import AnswerRequest, PictureRequest
from akari_lens.saving.destinations import FORMATS, default_suffix
from vision.errors import UsageError
from vision.files.load import open_document
from vision.files.page import Page

PREVIEW_PIXELS = 4_000_000


@dataclass(frozen=True)
class Picture:
    content: Page | bytes  # a page is for the host to encode, since the app has only the browser's encoders
    suffix: str
    full_size: tuple[int, int] = (0, 0)  # the width and height of the page that a preview stands for


def preview(request: PictureRequest, given: Input) -> Picture:
    """Small enough for any browser to show."""
    from vision.grids.pyramid import Pyramid

    with open_document(given.source) as document:
        page = document.numbered(request["page"])
    pyramid = Pyramid(page.pixels)
    small = replace(page, pixels=pyramid.level(pyramid.halvings_to(PREVIEW_PIXELS)))
    return Picture(small, ".jpg", (pyramid.width, pyramid.height))


def answers(request: AnswerRequest, given: Input) -> Picture:
    """At full size. A file comes back as a file, and pixels as a page."""
    from akari_lens.saving import pictures

    language = request["boards"][0].get("lang", request.get("lang", "en"))
    drawn = sorted(
        (answered({**play, "lang": language}) for play in request["boards"]), key=lambda each: each.page or 0
    )
    with open_document(given.source) as document, speaking(language):
        count = document.page_count
        numbers = range(1, count + 1) if count > 1 or given.format == "PDF" else [None]
        if any(answer.page not in numbers for answer in drawn):
            raise UsageError(_("a board names a page that the file does not have; send it as it was given"))
        suffix = default_suffix(given.format, has_pages=count > 1)
        if not isinstance(given.source, bytes):
            page = pictures.drawn_page(given, drawn, document.numbered(1))
            return Picture(page, suffix if suffix == ".jpg" else ".png")
        encoded = io.BytesIO()
        pictures.encode(encoded, FORMATS[suffix], given, drawn, None)
        return Picture(encoded.getvalue(), suffix)
