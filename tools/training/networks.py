"""The two networks."""

import torch
from torch import Tensor, nn

from vision.networks.features import CELL, EMBEDDING

SALIENT = -4.0  # the logit from which a cell is looked at closely
MOST_SALIENT = 0.35  # of a training batch's cells


def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, padding: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, bias=False),
        nn.BatchNorm2d(outputs, momentum=0.02),
        nn.ReLU(True),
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
    return nn.Sequential(nn.Conv2d(inputs, outputs, 1, bias=False), nn.BatchNorm2d(outputs, momentum=0.02))


def squared_distances(embedding: Tensor) -> Tensor:
    """Between each pair of a board's cells: (boards, cells, cells)."""
    points = embedding.flatten(2).float()
    with torch.autocast("cpu", enabled=False):  # a small difference of large numbers
        lengths = (points * points).sum(1, keepdim=True)
        return lengths + lengths.transpose(1, 2) - 2 * (points.transpose(1, 2) @ points)


class Mixer(nn.Module):
    """Each cell hears from its neighbours, from its row and column, from the cells like it, and through attention."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.near = Residual(width)
        self.narrow = layer(width, 32, 1, 1, 0)
        self.row = nn.Conv2d(32, 32, (1, 9), padding=(0, 4), bias=False)
        self.column = nn.Conv2d(32, 32, (9, 1), padding=(4, 0), bias=False)
        self.query = pointwise(width, 32)
        self.key = pointwise(width, 32)
        self.value = pointwise(width, 48)
        self.back = nn.Sequential(layer(2 * width + 112, 2 * width, 1, 1, 0), pointwise(2 * width, width))
        nn.init.constant_(self.query[1].weight, 0.3)
        nn.init.constant_(self.back[1][1].weight, 0.5)

    def forward(self, x: Tensor, alike: Tensor) -> Tensor:
        x = self.near(x)
        narrow = self.narrow(x)
        attention = torch.softmax(self.query(x).flatten(2).transpose(1, 2) @ self.key(x).flatten(2), -1)
        heard = [x, self.row(narrow), self.column(narrow), gathered(x, alike), gathered(self.value(x), attention)]
        return x + self.back(torch.cat(heard, 1))


def gathered(x: Tensor, weights: Tensor) -> Tensor:
    """For each cell, the sum of all cells by its row of the weights."""
    return (weights @ x.flatten(2).transpose(1, 2)).transpose(1, 2).reshape_as(x)


class Stage(nn.Module):
    """Embeds each cell by how it looks, and then mixes what is known of all the cells."""

    def __init__(self, looks: int, known: int, width: int, mixers: int) -> None:
        super().__init__()
        self.embed = pointwise(looks, EMBEDDING.stop - EMBEDDING.start)
        self.start = layer(looks + known + 2, width, 1, 1, 0)
        self.mixers = nn.ModuleList(Mixer(width) for _ in range(mixers))
        self.end = Residual(width)
        nn.init.constant_(self.embed[1].weight, 0.4)

    def forward(self, looks: Tensor, *known: Tensor) -> tuple[Tensor, Tensor]:
        embedding = self.embed(looks)
        likeness = torch.exp(-squared_distances(embedding))
        counts = likeness.sum(2, keepdim=True)
        rarity = torch.cat([4 / counts, 4 * likeness.mean(2, keepdim=True)], 2)
        rarity = rarity.transpose(1, 2).reshape_as(looks[:, :2]).to(looks.dtype)
        x = self.start(torch.cat([looks, rarity, *known], 1))
        alike = (likeness / counts).to(looks.dtype)
        for mixer in self.mixers:
            x = mixer(x, alike)
        return self.end(x), embedding


class Coarse(nn.Module):
    """Sees every cell, at three quarters of its size."""

    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Sequential(
            *(layer(6, 16, 4, 2), layer(16, 32, 4, 2), layer(32, 48, 4, 2), Residual(48), layer(48, 96, 3, 3, 0))
        )
        self.stage = Stage(96, 0, 80, mixers=3)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        precision = torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32
        looks = self.looks(planes.to(precision).sub_(128).mul_(1 / 128).permute(0, 3, 1, 2))
        return looks, self.stage(looks)[0]


class Close(nn.Module):
    """Sees single cells at full size, each as its difference from its own ground, stretched to full contrast."""

    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Sequential(
            *(layer(3, 32, 4, 2), layer(32, 64, 4, 2), Residual(64), layer(64, 96, 3, 2), Residual(96)),
            layer(96, 160, 4, 1, 0),
        )

    def forward(self, cells: Tensor) -> Tensor:
        planes = cells[..., :3].permute(0, 3, 1, 2).float()
        ground = planes[..., 4:-4:3, 4:-4:3].flatten(2).topk(32)[0][..., -1]
        planes = planes - ground[..., None, None]
        contrast = planes[..., 7:-7, 7:-7].abs().amax((1, 2, 3), keepdim=True) + 12
        return self.looks((planes / contrast).clamp(-1.5, 1.5)).flatten(1)


class Board(nn.Module):
    """Reads a rectified grid as a whole. Only the cells that seem to hold something are looked at closely.

    Its outputs are those that `features` names, and then the logit by which it chose those cells.
    """

    def __init__(self, width: int = 96, mixers: int = 2) -> None:
        super().__init__()
        self.coarse = Coarse()
        self.salience = nn.Conv2d(80, 1, 1)
        self.close = Close()
        self.stage = Stage(96 + 160, 80, width, mixers)
        self.head = nn.Conv2d(width + 160, EMBEDDING.start, 1)

    def forward(self, planes: Tensor, pixels: Tensor) -> Tensor:
        looks, context = self.coarse(planes)
        salience = self.salience(context)
        boards, _, rows, columns = looks.shape
        chosen = self._salient(salience.detach().flatten())
        # Each line of each chosen cell, since that gathers far quicker than a cell at a time.
        lines = ((chosen // columns * CELL)[:, None] + torch.arange(CELL)) * columns + (chosen % columns)[:, None]
        seen = self.close(pixels.reshape(-1, CELL * 4).index_select(0, lines.flatten()).reshape(-1, CELL, CELL, 4))
        signs = seen.new_zeros(boards * rows * columns, seen.shape[1]).index_put((chosen,), seen)
        signs = signs.reshape(boards, rows, columns, -1).permute(0, 3, 1, 2)
        x, embedding = self.stage(torch.cat([looks, signs], 1), context)
        return torch.cat([self.head(torch.cat([x, signs], 1)), embedding, salience], 1)

    def _salient(self, salience: Tensor) -> Tensor:
        count = (salience > SALIENT).sum().clamp(min=1)
        if self.training:  # batches of a few sizes are much quicker
            count = (count.clamp(max=int(MOST_SALIENT * len(salience))) + 31) // 32 * 32
        return salience.topk(count)[1]
