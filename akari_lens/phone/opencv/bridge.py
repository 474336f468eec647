"""Makes one call to opencv.js. It has a memory of its own, so arrays are copied in and out, and freed by hand."""

from contextlib import ExitStack
from importlib import import_module
from typing import Any

import numpy as np

from .table import COLOURS, LISTS_OF_ARRAYS, POINTS, SIZES, Parameter, parameters, python_order

HOST = import_module("host")
CV = HOST.cv
DEPTHS = [np.dtype(name) for name in ("uint8", "int8", "uint16", "int16", "int32", "float32", "float64")]
CHANNEL_STEP = CV.CV_8UC2  # a matrix's type is its depth, plus this for each further channel


class error(Exception):
    """Named as in cv2. `code` is OpenCV's own."""

    code = 0


def call(name: str, *arguments: Any, **keywords: Any) -> Any:
    order = python_order(name)
    if len(arguments) > len(order) or keywords.keys() - order:
        raise TypeError(f"the app's cv2.{name} takes only {', '.join(order)}")
    given = dict(zip(order, arguments, strict=False)) | keywords
    with ExitStack() as freeing:
        sent = [_sent(each, given.get(each.name, each.default), freeing) for each in parameters(name)]
        outcome = HOST.callOpenCv(name, *sent)
        if outcome.failure:
            failure = error(outcome.failure)
            failure.code = outcome.code
            raise failure
        results = [] if outcome.value is None else [_returned(outcome.value, freeing)]
        for each, matrix in zip(parameters(name), sent, strict=True):
            if each.is_output or each.is_drawn_on:
                results.append(_array(matrix, into=given.get(each.name)))
    return results[0] if len(results) == 1 else tuple(results)


def _sent(parameter: Parameter, value: Any, freeing: ExitStack) -> Any:
    if parameter.is_output:
        return _freed_later(CV.Mat.new(), freeing)
    if parameter.name in SIZES:
        return CV.Size.new(*np.broadcast_to(0 if value is None else value, 2).tolist())
    if parameter.name in POINTS:
        return CV.Point.new(*np.broadcast_to(value, 2).tolist())
    if parameter.name in COLOURS:
        return CV.morphologyDefaultBorderValue() if value is None else CV.Scalar.new(*_four(value))
    if parameter.name in LISTS_OF_ARRAYS:
        matrices = _freed_later(CV.MatVector.new(), freeing)
        for array in value:
            matrices.push_back(_matrix(array, freeing))
        return matrices
    if isinstance(value, np.ndarray):
        return _matrix(value, freeing)
    return value.item() if isinstance(value, np.generic) else value


def _four(colour: Any) -> list[float]:
    return [*np.ravel(colour).tolist(), 0, 0, 0][:4]


def _returned(value: Any, freeing: ExitStack) -> Any:
    return value if isinstance(value, int | float) else _array(_freed_later(value, freeing))


def _matrix(array: Any, freeing: ExitStack) -> Any:
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    kind = DEPTHS.index(array.dtype) + (channels - 1) * CHANNEL_STEP
    matrix = _freed_later(CV.Mat.new(rows, columns, kind), freeing)
    if array.size:
        matrix.data.assign(_bytes(np.ascontiguousarray(array)))
    return matrix


def _array(matrix: Any, into: Any = None) -> Any:
    """As in cv2: None for an empty matrix, and no third axis for one channel."""
    if matrix.empty():
        return None
    channels = matrix.channels()
    shape = (matrix.rows, matrix.cols) if channels == 1 else (matrix.rows, matrix.cols, channels)
    array = np.empty(shape, DEPTHS[matrix.depth()])
    matrix.data.assign_to(_bytes(array))
    if into is None or (into.shape, into.dtype) != (array.shape, array.dtype):
        return array
    into[...] = array
    return into


def _bytes(array: Any) -> Any:
    return array.reshape(-1).view(np.uint8)


def _freed_later(thing: Any, freeing: ExitStack) -> Any:
    freeing.callback(thing.delete)
    return thing
