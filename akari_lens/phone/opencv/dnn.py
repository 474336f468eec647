"""`cv2.dnn` in the app. ONNX Runtime does the work, since opencv.js has no SIMD and is several times slower."""

from typing import Any

import numpy as np

from .bridge import HOST


class Net:
    def __init__(self, network: Any) -> None:
        self._network = network

    def setInput(self, batch: Any) -> None:
        self._batch = np.ascontiguousarray(batch, np.float32)

    def forward(self) -> Any:
        outputs = []

        def receive(shape: Any, scores: Any) -> None:
            outputs.append(np.empty(list(shape), np.float32))
            scores.assign_to(outputs[0].reshape(-1))

        self._network.run(self._batch, receive)
        del self._batch
        return outputs[0]

    def __del__(self) -> None:
        self._network.close()


def readNetFromONNX(model: Any) -> Net:
    return Net(HOST.openNetwork(model))
