"""How each network's mistakes are scored."""

import torch
from torch import Tensor
from torch.nn import functional

from tools.training.config import BOARD_LOSS, FINDER_LOSS, OTHER_GAME_WEIGHT, UNSEEN_WEIGHT
from tools.training.networks import squared_distances
from vision.networks import features
from vision.networks.features import Region


def finder_loss(output: Tensor, truth: Tensor) -> Tensor:
    centres, interior, too_fine = _binary(functional.pixel_shuffle(output, 2), truth[:, :3]).unbind(1)
    parts = {"centres": centres * truth[:, 3], "interior": interior * truth[:, 3], "too_fine": too_fine}
    return torch.stack([FINDER_LOSS[name] * part.mean() for name, part in parts.items()]).sum()


def board_loss(output: Tensor, truth: Tensor) -> Tensor:
    region, board, value, mark, hidden, tile, view = truth.long().unbind(-1)
    is_cell = region == Region.CELL
    is_in_sight = region != Region.OUTSIDE
    is_beside = _spread(is_in_sight) & ~is_in_sight
    # The line just out of sight is read too, for what its stubs may show.
    is_read = is_cell | (_spread(is_cell) & is_beside & (board > 0))
    reading = is_read * torch.where(is_cell & (hidden == 0), 1, UNSEEN_WEIGHT)
    edges = torch.stack([board != board.roll(1, 1), board != board.roll(1, 2)], 1)
    is_clue = is_cell & (value > 1)
    parts = {
        "region": _choice(output[:, features.REGION], region)
        * torch.where(region == Region.OTHER_GAME, OTHER_GAME_WEIGHT, 1),
        "amodal": _binary(output[:, features.AMODAL], board > 0) * (is_beside + 0.1 * is_in_sight),
        "edges": _binary(output[:, features.EDGES], edges).sum(1) * is_in_sight,
        "hidden": _binary(output[:, features.HIDDEN], hidden) * is_cell,
        "value": _choice(output[:, features.VALUE], value) * reading,
        "mark": _choice(output[:, features.MARK], mark) * reading * (value == 0),
        "view": _choice(output[:, features.VIEW], view) * is_clue,
        "embedding": _embedding_loss(output[:, features.EMBEDDING], tile, hidden > 0, is_cell),
        "salience": _binary(output[:, -1], is_clue | (is_cell & (mark + hidden > 0))),
    }
    return torch.stack([BOARD_LOSS[name] * part.mean() for name, part in parts.items()]).sum()


def boards_right(output: Tensor, truth: Tensor) -> Tensor:
    """For each Akari in the batch, whether its extent, and each value and mark that shows, are all read rightly."""
    region, _, value, mark, hidden, *_ = truth.unbind(-1)
    is_misread = (output[:, features.VALUE].argmax(1) != value) | (
        (value == 0) & (output[:, features.MARK].argmax(1) != mark)
    )
    is_wrong = (output[:, features.REGION].argmax(1) != region) | (is_misread & (region == Region.CELL) & (hidden == 0))
    return ~is_wrong.flatten(1).any(1)[(region == Region.CELL).flatten(1).any(1)]


def _embedding_loss(embedding: Tensor, tile: Tensor, is_hidden: Tensor, is_cell: Tensor) -> Tensor:
    """Each pair of tiles counts about alike, however many cells show them. A hidden cell is like no other."""
    tile, is_hidden, is_cell = (each.flatten(1) for each in (tile, is_hidden, is_cell))
    is_same = (tile[:, None] == tile[..., None]) & ~(is_hidden[:, None] | is_hidden[..., None])
    shares = is_cell / (is_same & is_cell[:, None]).sum(2).clamp(min=1).sqrt()
    weights = shares[:, None] * shares[..., None] * ~torch.eye(tile.shape[1], dtype=torch.bool)
    distances = squared_distances(embedding).clamp(min=1e-3)
    losses = torch.where(is_same, 2 * torch.log1p(distances / 2), -torch.log(-torch.expm1(-distances)))
    return (losses * weights).sum((1, 2)) / (shares.sum(1) * tile.shape[1] / 50 + 1)


def _spread(cells: Tensor) -> Tensor:
    """With the cells above, below and beside them."""
    padded = functional.pad(cells, (1, 1, 1, 1))
    return cells | padded[:, 2:, 1:-1] | padded[:, :-2, 1:-1] | padded[:, 1:-1, 2:] | padded[:, 1:-1, :-2]


def _choice(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(logits, truth, reduction="none")


def _binary(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")
