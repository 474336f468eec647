"""PDFium's C functions, in a module of their own. It is started for one call, and its memory goes with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numpy as np

from vision.arrays import Numbers

HOST = import_module("host")
BGR = 2  # a bitmap's format; each of its rows is padded to four bytes


class Pdfium:
    """Its attributes are the C functions."""

    _module: Any = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)

    async def start(self) -> None:
        self._module = await HOST.startPdfium()
        self.PDFiumExt_Init()

    def stop(self) -> None:
        self._module = None

    def allocate(self, size: int) -> int:
        address = int(self.pdfium.wasmExports.malloc(size))
        if not address:
            raise MemoryError
        return address

    def memory(self, address: int, size: int) -> Any:
        """A view, which holds only until the next call."""
        return self.pdfium.HEAPU8.subarray(address, address + size)

    def outputs(self, name: str, *arguments: object, dtype: str, sizes: tuple[int, ...]) -> Numbers:
        """Calls a function whose last arguments point to its results: so many numbers of four bytes each."""
        address = self.allocate(4 * sum(sizes))
        self.memory(address, 4 * sum(sizes)).fill(0)
        getattr(self, name)(*arguments, *(address + 4 * sum(sizes[:index]) for index in range(len(sizes))))
        numbers = np.frombuffer(self.memory(address, 4 * sum(sizes)).to_bytes(), dtype)
        self.pdfium.wasmExports.free(address)
        return numbers

    @contextmanager
    def bitmap(self, width: int, height: int) -> Iterator[int]:
        bitmap = self.FPDFBitmap_CreateEx(width, height, BGR, 0, 0)
        if not bitmap:
            raise MemoryError
        try:
            yield bitmap
        finally:
            self.FPDFBitmap_Destroy(bitmap)

    def pixels_of(self, bitmap: int) -> Any:
        size = self.FPDFBitmap_GetStride(bitmap) * self.FPDFBitmap_GetHeight(bitmap)
        return self.memory(self.FPDFBitmap_GetBuffer(bitmap), size)


pdfium = Pdfium()
