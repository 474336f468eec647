"""The three networks. They use only layers that OpenCV's `dnn` runs."""

import torch
from torch import Tensor, nn

from vision.networks.features import BLOTTED, Kind


def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, padding: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.change = layer(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.change(x))


class Finder(nn.Module):
    """Marks cell centres, grid interiors and too-fine grids: three planes of 2 x 2 values for each 4 x 4 pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(layer(4, 16, 4, 2), layer(16, 24, 3, 2))
        self.eighth = nn.Sequential(layer(24, 32, 3, 2), Residual(32))
        self.sixteenth = nn.Sequential(
            layer(32, 48, 3, 2), Residual(48), Residual(48), Residual(48), layer(48, 32, 1, 1, 0)
        )
        self.eighth_again = nn.Sequential(Residual(32), Residual(32), layer(32, 24, 1, 1, 0))
        self.head = nn.Sequential(layer(24, 24), nn.Conv2d(24, 12, 3, 1, 1))
        self.enlarge = nn.Upsample(scale_factor=2)

    def forward(self, x: Tensor) -> Tensor:
        quarter = self.quarter(x)
        eighth = self.eighth(quarter)
        eighth = self.eighth_again(eighth + self.enlarge(self.sixteenth(eighth)))
        return self.head(quarter + self.enlarge(eighth))


class InContext(nn.Module):
    """Changes each cell by what lies around it, and by what the board as a whole is like."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.near = layer(width, 2 * width)
        self.whole = gate(2 * width)
        self.back = nn.Sequential(nn.Conv2d(2 * width, width, 1, bias=False), nn.BatchNorm2d(width))

    def forward(self, x: Tensor) -> Tensor:
        near = self.near(x)
        return x + self.back(near * self.whole(near))


def gate(width: int) -> nn.Sequential:
    return nn.Sequential(
        nn.AdaptiveAvgPool2d(1), nn.Conv2d(width, 64, 1), nn.ReLU(), nn.Conv2d(64, width, 1), nn.Sigmoid()
    )


class Layout(nn.Module):
    """Gives each cell of a flattened board a `Kind`, from its looks, its neighbours and the board as a whole."""

    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Sequential(
            *(layer(5, 16, 4, 2), layer(16, 32, 4, 2), layer(32, 48, 4, 2), Residual(48), layer(48, 64, 3, 3, 0))
        )
        self.near = Residual(64)
        self.whole = gate(64)
        self.head = nn.Sequential(
            *(layer(64, 64, 1, 1, 0), InContext(64), Residual(64), InContext(64), Residual(64), Residual(64)),
            *(layer(64, 64, 1, 1, 0), nn.Conv2d(64, len(Kind), 1)),
        )

    def forward(self, x: Tensor) -> Tensor:
        cells = self.near(self.looks(x))
        return self.head(cells * self.whole(cells))


def digits() -> nn.Module:
    """Names the digit on one block, and which way it is turned."""
    return nn.Sequential(
        *(layer(3, 24, 4, 2), layer(24, 32, 3, 2), Residual(32), layer(32, 64, 3, 2), Residual(64)),
        *(layer(64, 64, 4, 1, 0), nn.Conv2d(64, BLOTTED + 1, 1)),
    )
