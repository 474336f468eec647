"""What /openapi.json says of the public API."""

from typing import get_args

from akari_lens.asking import values
from akari_lens.asking.options import Option
from akari_lens.playing.requests import Json
from vision.trust.found import Status

HAS_A_FORM = (values.setting, values.size, values.corners)


def described(command: str, queries: dict[str, Option]) -> Json:
    """A command's route, with these queries."""
    file = {"type": "string", "format": "binary", "description": "A picture, a PDF, a link or board text."}
    form = {"type": "object", "properties": {"file": file}, "required": ["file"]}
    result = {"application/json": {"schema": _result(command)}}
    return {
        "parameters": [
            {"name": name.replace("_", "-"), "in": "query", "description": _help(option), "schema": _schema(option)}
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


def _help(option: Option) -> str:
    counting = ", counted from 1" if option.parse is values.setting else ""
    return f"{option.help} Give {option.metavar}{counting}." if option.parse in HAS_A_FORM else option.help


def _schema(option: Option) -> Json:
    kinds = {"N": "integer", "SECONDS": "number"}
    schema: Json = {"type": "boolean" if option.is_flag else kinds.get(option.metavar or "", "string")}
    schema |= {"enum": list(option.choices)} if option.choices else {}
    schema |= {} if option.default is None else {"default": option.default}
    return _list(schema) if option.is_repeated else schema


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _result(command: str) -> Json:
    board = EVERY_BOARD | {"properties": EVERY_BOARD["properties"] | OWN_FIELDS[command]}
    error = _or_null(_object(code=TEXT, message=TEXT))
    return _object(
        input=_or_null(TEXT), output={"type": "null"}, error=error, warnings=_list(TEXT), boards=_list(board)
    )


def _or_null(schema: Json) -> Json:
    return schema | {"type": [schema["type"], "null"]}


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


TEXT = {"type": "string"}
FLAG = {"type": "boolean"}
NUMBER = {"type": "integer"}
CELL = _list(NUMBER) | {"description": "[row, column], from 0."}
CELLS = _list(CELL)
POINTS = _list(_list({"type": "number"}))
MISTAKES = _list(_object(cell=CELL, text=TEXT))
PROGRESS = {"complete": FLAG, "dark": _or_null(NUMBER)}
MENDS = {"loose_cells": CELLS, "mends": _list(_list(_object(cell=CELL, value=TEXT)))}
EVERY_BOARD = _object(
    rows=_list(TEXT),
    status=TEXT | {"enum": get_args(Status)},
    lamps=CELLS,
    lamp_pixels=POINTS,
    corners=POINTS,
    mirrored=FLAG,
    page=_or_null(NUMBER),
    player=_object(lamps=CELLS, crosses=CELLS),
    doubtful=CELLS,
    doubtful_size=FLAG,
    doubtful_marks=CELLS,
    corrections=_list(_object(cell=_or_null(CELL), read=TEXT, used=TEXT)),
    questions=_list(_object(cell=CELL, like=CELLS, guesses=_list(TEXT))),
    tiles=_list(_object(cells=CELLS, value=TEXT)),
    known=_or_null(NUMBER),
    summary=TEXT,
    fault=_or_null(_object(cells=CELLS, text=TEXT)),
)
GRADE = _object(level=TEXT, hardest_rule=NUMBER, what_ifs=NUMBER, longest_chain=NUMBER)
STEP = _object(rule=NUMBER, kind=TEXT, name=TEXT, text=TEXT, lamps=CELLS, crosses=CELLS, because=CELLS)
OWN_FIELDS = {
    "solve": {"mistakes": MISTAKES, "difficulty": GRADE} | MENDS,
    "read": {"text": TEXT},
    "hint": {"steps": _list(STEP)} | PROGRESS,
    "check": {"mistakes": MISTAKES, "dark_cells": CELLS} | PROGRESS | MENDS,
}
