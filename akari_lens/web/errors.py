"""Replies, and refusals in the command line's result shape."""

import json

from starlette.responses import JSONResponse, Response

from akari_lens.languages import _
from akari_lens.playing.opening import as_sentence
from vision.errors import AkariError, Code

STATUSES = {"usage": 400, "forbidden": 403, "not-found": 404, "too-large": 413, "failed": 500, "busy": 503}


class BusyError(AkariError):
    code: Code = "busy"

    @classmethod
    def just_now(cls) -> "BusyError":
        return cls(_("the server is busy; try again in a moment"))


class ForbiddenError(AkariError):
    code: Code = "forbidden"


class NotFoundError(AkariError):
    code: Code = "not-found"


def status_of(error: AkariError | None) -> int:
    """The HTTP status. A picture with no board in it was still read, so that is 200."""
    return 200 if error is None or error.code == "no-board" else STATUSES.get(error.code, 422)


def as_json(reply: object, status: int = 200) -> Response:
    return Response(json.dumps(reply), status, media_type="application/json")


def refusal(error: AkariError) -> JSONResponse:
    result: dict[str, object] = {
        "input": None,
        "output": None,
        "error": {"code": error.code, "message": as_sentence(str(error))},
        "warnings": [],
        "boards": [],
    }
    return JSONResponse(result, status_of(error), {"Retry-After": "2"} if isinstance(error, BusyError) else None)
