"""The two ways in. Each speaks the request's language, and gives a failure as part of its reply."""

import json
from collections.abc import Callable
from functools import partial

from akari_lens.failures import explained
from akari_lens.inputs import Input
from akari_lens.languages import speaking
from akari_lens.playing import opening, tutoring
from akari_lens.playing.plays import Json

CALLS: dict[str, Callable[[Json], Json]] = {
    "open": opening.open_text,
    "practice": opening.practice,
    "hint": tutoring.hint,
    "check": tutoring.check,
    "solve": tutoring.solve,
}


def call(name: str, request: Json) -> Json:
    return replied(CALLS[name], request)


def read(given: Input, request: Json) -> Json:
    """The boards in a picture, a PDF or a text, or the one between the request's corners."""
    return replied(partial(opening.read, given), request)


def replied(work: Callable[[Json], Json], request: Json) -> Json:
    with speaking(request.get("lang", "en")):
        try:
            return dict(json.loads(json.dumps(work(request))))  # lists for tuples, as any host then sees them
        except Exception as error:
            return {"error": opening.error_json(explained(error))}
