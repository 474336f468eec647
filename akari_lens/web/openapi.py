"""What /openapi.json says of the public API."""

from typing import get_args

from akari_lens.asking.options import Option
from akari_lens.playing.requests import Json
from vision.trust.found import Status


def described(queries: dict[str, Option]) -> Json:
    """A command's route, with these queries."""
    file = {"type": "string", "format": "binary", "description": "A picture, a PDF, a link or board text."}
    form = {"type": "object", "properties": {"file": file}, "required": ["file"]}
    result = {"application/json": {"schema": RESULT}}
    return {
        "parameters": [
            {"name": name.replace("_", "-"), "in": "query", "description": option.help, "schema": _schema(option)}
            for name, option in queries.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/octet-stream": {"schema": file}, "multipart/form-data": {"schema": form}},
        },
        "responses": {
            "200": {"description": "What the command's --json prints.", "content": result | {"image/png": {}}},
            "default": {"description": "A refusal, with its cause in `error`.", "content": result},
        },
    }


def _schema(option: Option) -> Json:
    kinds = {"N": "integer", "SECONDS": "number"}
    schema: Json = {"type": "boolean" if option.is_flag else kinds.get(option.metavar or "", "string")}
    schema |= {"enum": list(option.choices)} if option.choices else {}
    schema |= {} if option.default is None else {"default": option.default}
    return _list(schema) if option.is_repeated else schema


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


TEXT = {"type": "string"}
CELLS = _list(_list({"type": "integer"})) | {"description": "Each is [row, column], from 0."}
BOARD = _object(rows=_list(TEXT), status={"enum": get_args(Status)}, lamps=CELLS, doubtful=CELLS, summary=TEXT)
RESULT = _object(
    input={"type": ["string", "null"]},
    error=_object(code=TEXT, message=TEXT) | {"type": ["object", "null"]},
    warnings=_list(TEXT),
    boards=_list(BOARD | {"description": "The manual's page on formats has its other fields."}),
)
