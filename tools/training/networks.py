"""The three networks. They use only layers that OpenCV's `dnn` runs."""

import torch
from torch import Tensor, nn

from vision.networks.features import DIGIT_CLASSES, GOES_ON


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


def pointwise(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 1, bias=False), nn.BatchNorm2d(outputs))


class Twins(nn.Module):
    """How alike each pair of cells looks, from 0 to 1: (boards, cells, cells)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.place = pointwise(width, 16)
        nn.init.constant_(self.place[1].weight, 0.4)

    def forward(self, looks: Tensor) -> Tensor:
        places = self.place(looks).flatten(2).float()
        with torch.autocast("cpu", enabled=False):  # a small difference of large numbers
            lengths = (places * places).sum(1, keepdim=True)
            return torch.exp(2 * (places.transpose(1, 2) @ places) - lengths - lengths.transpose(1, 2))


class Round(nn.Module):
    """Each cell hears from its neighbours, from its row and column, from its twins, and from any that it asks."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.near = Residual(width)
        self.narrow = layer(width, 32, 1, 1, 0)
        self.row = nn.Conv2d(32, 32, (1, 9), padding=(0, 4), bias=False)
        self.column = nn.Conv2d(32, 32, (9, 1), padding=(4, 0), bias=False)
        self.asking = pointwise(width, 32)
        self.offering = pointwise(width, 32)
        self.telling = pointwise(width, 48)
        self.back = nn.Sequential(layer(2 * width + 112, 2 * width, 1, 1, 0), pointwise(2 * width, width))
        nn.init.constant_(self.asking[1].weight, 0.3)
        nn.init.constant_(self.back[1][1].weight, 0.5)

    def forward(self, x: Tensor, twins: Tensor) -> Tensor:
        x = self.near(x)
        narrow = self.narrow(x)
        attention = torch.softmax(self.asking(x).flatten(2).transpose(1, 2) @ self.offering(x).flatten(2), -1)
        heard = [x, self.row(narrow), self.column(narrow), gathered(x, twins), gathered(self.telling(x), attention)]
        return x + self.back(torch.cat(heard, 1))


def gathered(x: Tensor, weights: Tensor) -> Tensor:
    """For each cell, the sum of all cells by its row of the weights."""
    return (weights @ x.flatten(2).transpose(1, 2)).transpose(1, 2).reshape_as(x)


class Layout(nn.Module):
    """Gives each cell of a sheet a `Kind`, and says whether it is the board's. It judges the board as a whole."""

    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Sequential(
            *(layer(5, 16, 4, 2), layer(16, 32, 4, 2), layer(32, 48, 4, 2), Residual(48), layer(48, 96, 3, 3, 0))
        )
        self.twins = Twins(96)
        self.start = layer(96 + 2, 80, 1, 1, 0)
        self.rounds = nn.ModuleList(Round(80) for _ in range(3))
        self.head = nn.Sequential(Residual(80), nn.Conv2d(80, GOES_ON + 1, 1))

    def forward(self, x: Tensor) -> Tensor:
        looks = self.looks(x)
        likeness = self.twins(looks)
        counts = likeness.sum(2, keepdim=True)
        rarity = torch.cat([4 / counts, 4 * likeness.mean(2, keepdim=True)], 2)
        rarity = rarity.transpose(1, 2).reshape_as(looks[:, :2]).to(looks.dtype)
        x = self.start(torch.cat([looks, rarity], 1))
        twins = (likeness / counts).to(looks.dtype)
        for each in self.rounds:
            x = each(x, twins)
        return self.head(x)


def digits() -> nn.Module:
    """Names the digit on one block, and which way it is turned or mirrored."""
    return nn.Sequential(
        *(layer(3, 32, 4, 2), layer(32, 64, 4, 2), Residual(64), layer(64, 96, 3, 2), Residual(96)),
        *(layer(96, 160, 4, 1, 0), nn.Conv2d(160, DIGIT_CLASSES, 1)),
    )
