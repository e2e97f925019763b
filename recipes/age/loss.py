"""The natural-threshold loss for the `mae` cost, as in lib/ordinal/math/loss.ts."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

from fairface import GROUPS

TEMPERATURE = 0.35
TEACHER_SHARE = 0.45


def natural_threshold_loss(scores: Tensor, levels: Tensor, taught: Tensor | None = None) -> Tensor:
    """One loss a picture: a logistic penalty for each threshold k + ½, on the side where the truth is not.

    A teacher's scores, if they are given, have a share in saying which side that is.
    """
    thresholds = torch.arange(len(GROUPS) - 1, device=scores.device) + 0.5
    above = (levels[:, None] > thresholds).float()
    if taught is not None:
        above = above.lerp(torch.sigmoid((taught[:, None] - thresholds) / TEMPERATURE), TEACHER_SHARE)
    margins = (scores[:, None] - thresholds) / TEMPERATURE
    return F.binary_cross_entropy_with_logits(margins, above, reduction="none").sum(1) / math.log(2)
