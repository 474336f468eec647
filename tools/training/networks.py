"""The four networks. They use only layers that OpenCV's `dnn` runs."""

import torch
from torch import Tensor, nn

from vision.networks.features import QUESTION, STRIP_DEPTH, STRIP_LENGTH, Kind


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


class AgainstGroups(nn.Module):
    """Tells each cell how far it looks from the usual cell of each group, such as the clues or the open cells."""

    def __init__(self, width: int, groups: int) -> None:
        super().__init__()
        self.membership = nn.Sequential(nn.Conv2d(groups, width, 1), nn.Sigmoid())
        self.look = nn.Sequential(nn.Conv2d(width, width, 1, bias=False), nn.BatchNorm2d(width))
        self.mean = nn.AdaptiveAvgPool2d(1)
        self.back = layer(2 * width, width, 1, 1, 0)
        # To begin with, each of the looks belongs to one group.
        owners = torch.eye(groups).repeat(width // groups, 1)
        self.membership[0].weight.data, self.membership[0].bias.data = (
            10 * owners[..., None, None],
            torch.full([width], -6.0),
        )

    def forward(self, looks: Tensor, shares: Tensor) -> Tensor:
        weights, looks = self.membership(shares), self.look(looks)
        usual = self.mean(weights * looks) / (self.mean(weights) + 0.001)
        return self.back(torch.cat([torch.relu(looks - usual), torch.relu(usual - looks)], 1))


class Layout(nn.Module):
    """Gives each cell of a sheet a `Kind`: first from its looks and its neighbours, then against the whole board."""

    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Sequential(
            *(layer(5, 16, 4, 2), layer(16, 32, 4, 2), layer(32, 48, 4, 2), Residual(48), layer(48, 96, 3, 3, 0))
        )
        self.near = nn.Sequential(layer(96, 64, 1, 1, 0), Residual(64), InContext(64))
        self.guess = nn.Conv2d(64, len(Kind), 1)
        self.against = AgainstGroups(96, len(Kind))
        self.head = nn.Sequential(
            *(layer(160, 64, 1, 1, 0), Residual(64), InContext(64), Residual(64), Residual(64)),
            *(layer(64, 64, 1, 1, 0), nn.Conv2d(64, len(Kind), 1)),
        )

    def forward(self, x: Tensor) -> Tensor:
        looks = self.looks(x)
        near = self.near(looks)
        guess = self.guess(near)
        scores = self.head(torch.cat([near, self.against(looks, torch.sigmoid(guess))], 1))
        return torch.cat([scores, guess], 1) if self.training else scores


class Sides(nn.Module):
    """Says of each of a board's four sides whether the board goes on past it, by how it looks beside the others."""

    def __init__(self) -> None:
        super().__init__()
        across = nn.Conv2d(32, 64, (1, STRIP_DEPTH // 8), bias=False)
        self.looks = nn.Sequential(
            *(layer(5, 16, 4, 2), layer(16, 24, 3, 2), layer(24, 32, 3, 2), Residual(32)),
            *(across, nn.BatchNorm2d(64), nn.ReLU(), layer(64, 64, 1, 1, 0), nn.AvgPool2d((STRIP_LENGTH // 8, 1))),
        )
        self.mean = nn.AdaptiveAvgPool2d(1)
        self.head = nn.Sequential(layer(192, 96, 1, 1, 0), layer(96, 64, 1, 1, 0), nn.Conv2d(64, 1, 1))

    def forward(self, x: Tensor) -> Tensor:
        sides = self.looks(x)
        usual = self.mean(sides)
        return self.head(torch.cat([sides, torch.relu(sides - usual), torch.relu(usual - sides)], 1))


def digits() -> nn.Module:
    """Names the digit on one block, and which way it is turned or mirrored."""
    return nn.Sequential(
        *(layer(3, 32, 4, 2), layer(32, 64, 4, 2), Residual(64), layer(64, 80, 3, 2), Residual(80)),
        *(layer(80, 128, 4, 1, 0), nn.Conv2d(128, QUESTION + 1, 1)),
    )
