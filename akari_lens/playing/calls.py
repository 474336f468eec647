"""The one table of what the page may ask. The server's routes and the app's worker both serve it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from akari_lens.asking.inputs import Input
from akari_lens.languages import speaking
from akari_lens.notices.failures import explained
from akari_lens.playing import opening, picturing, requests, tutoring
from akari_lens.playing.picturing import Picture
from akari_lens.playing.requests import Json

if TYPE_CHECKING:
    from vision.arrays import Pixels

R = TypeVar("R", bound=requests.Request)


@dataclass(frozen=True)
class Call(Generic[R]):
    request: type[R]
    work: "Callable[[R], Json] | Callable[[R, Input], Json | Picture] | Callable[[R, Pixels], Json]"
    takes: Literal["nothing", "file", "frame"] = "nothing"  # besides its request
    gives: Literal["json", "picture"] = "json"


# These two import the reader, which the app's start need not wait for.


def _look(request: requests.LookRequest, frame: "Pixels") -> Json:
    from akari_lens.playing import viewing

    return viewing.look(request, frame)


def _overlay(request: requests.OverlayRequest) -> Json:
    from akari_lens.playing import viewing

    return viewing.overlay(request)


CALLS: dict[str, Call[Any]] = {
    "open": Call(requests.OpenRequest, opening.open_text),
    "practice": Call(requests.PracticeRequest, opening.practice),
    "read": Call(requests.ReadRequest, opening.read, takes="file"),
    "hint": Call(requests.Play, tutoring.hint),
    "check": Call(requests.Play, tutoring.check),
    "solve": Call(requests.Play, tutoring.solve),
    "picture": Call(requests.PictureRequest, picturing.preview, takes="file", gives="picture"),
    "answer": Call(requests.AnswerRequest, picturing.answers, takes="file", gives="picture"),
    "look": Call(requests.LookRequest, _look, takes="frame"),
    "overlay": Call(requests.OverlayRequest, _overlay),
}


def perform(name: str, request: Mapping[str, Any], *attached: "Input | Pixels") -> Any:
    """What the call gives, in the request's language. A failure is raised."""
    work: Callable[..., Any] = CALLS[name].work
    with speaking(request.get("lang", "en")):
        return work(request, *attached)


def call(name: str, request: Mapping[str, Any], *attached: "Input | Pixels") -> Json:
    """For a call that gives JSON. A failure is the reply's `error`."""
    try:
        return dict(json.loads(json.dumps(perform(name, request, *attached))))  # lists for tuples, as any host has them
    except Exception as error:
        return failed(error, request)


def failed(error: Exception, request: Mapping[str, Any]) -> Json:
    with speaking(request.get("lang", "en")):
        return {"error": opening.error_json(explained(error))}
