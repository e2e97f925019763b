"""The natural-threshold loss for the `mae` cost, as in lib/ordinal/math/loss.ts."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

TEMPERATURE = 0.35


def natural_threshold_loss(scores: Tensor, levels: Tensor, level_count: int) -> Tensor:
    """One loss a picture: a logistic penalty for each threshold k + ½, on the side where the truth is not."""
    thresholds = torch.arange(level_count - 1, device=scores.device) + 0.5
    sides = torch.sign(levels[:, None] - thresholds)
    return F.softplus(sides * (thresholds - scores[:, None]) / TEMPERATURE).sum(1) / math.log(2)
