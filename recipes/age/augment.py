"""Turns clean crops into what a webcam and the detector would deliver. Pictures are batches, with values of 0 to 1."""

import math
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional as F


def uniform(pictures: Tensor, low: float, high: float, channels: int = 1) -> Tensor:
    """A random number for each picture, or for each of its channels."""
    return pictures.new_empty(len(pictures), channels, 1, 1).uniform_(low, high)


def sometimes(pictures: Tensor, share: float) -> Tensor:
    return uniform(pictures, 0, 1) < share


def shrink(pictures: Tensor, side: int) -> Tensor:
    """With the triangle filter, as in the browser."""
    return F.interpolate(pictures, side, mode="bilinear", antialias=True)


@torch.no_grad()
def mirrored_mean(network: Callable[[Tensor], Tensor], pictures: Tensor, side: int, batch: int) -> Tensor:
    """As the browser answers: the mean for each picture and its mirror image. These pictures are bytes."""
    views = (shrink(part / 255, side) for part in torch.split(pictures, batch))
    return torch.cat([network(view) + network(view.flip(3)) for view in views]) / 2


def jitter(pictures: Tensor) -> Tensor:
    """A mirror, and the error of aligning by six points. Beyond the edge is black, as in the browser."""
    zoom, stretch, angle, x, y, mirror = torch.randn(6, len(pictures), device=pictures.device)
    height = (0.08 * zoom).exp()
    width = height * (0.03 * stretch).exp() * mirror.sign()
    cos, sin = (math.radians(6) * angle).cos(), (math.radians(6) * angle).sin()
    matrices = torch.stack([width * cos, -height * sin, 0.06 * x, width * sin, height * cos, 0.06 * y], 1)
    grid = F.affine_grid(matrices.view(-1, 2, 3), list(pictures.shape), align_corners=False)
    # Straight lines between the pixels would make these views softer than the browser's.
    return F.grid_sample(pictures, grid, "bicubic", align_corners=False).clamp(0, 1)


def mix(pictures: Tensor, share: float) -> Tensor:
    """Makes new faces: this share of the pictures fades into another one, evenly or in patches."""
    patches = F.interpolate(pictures.new_empty(len(pictures), 1, 3, 3).normal_(), pictures.shape[2:], mode="bicubic")
    mask = torch.sigmoid(uniform(pictures, -2, 0) + uniform(pictures, 0, 6) * patches)
    return pictures.lerp(pictures[torch.randperm(len(pictures), device=mask.device)], mask * sometimes(pictures, share))


def blur(pictures: Tensor, deviations: Tensor) -> Tensor:
    places = torch.arange(pictures.shape[-1], device=pictures.device)
    weights = torch.softmax(-(((places[:, None] - places) / deviations) ** 2) / 2, -1)
    return weights @ pictures @ weights.mT


def degrade(pictures: Tensor) -> Tensor:
    """Each fault of a cheap camera strikes some of the pictures, in the order that light meets them."""
    # Less than no blur is a camera's sharpening.
    softness = torch.where(sometimes(pictures, 0.5), 1, uniform(pictures, -1, 0)) * sometimes(pictures, 0.3)
    x = pictures.lerp(blur(pictures, uniform(pictures, 0.4, 1.6)), softness)
    greyness = torch.where(sometimes(x, 0.2), 1, uniform(x, -0.3, 0.4)) * sometimes(x, 0.5)
    x = x.lerp((0.3 * x[:, 0] + 0.59 * x[:, 1] + 0.11 * x[:, 2])[:, None], greyness).clamp(0, 1)
    gain = torch.where(sometimes(x, 0.2), uniform(x, 0.35, 0.8), uniform(x, 0.8, 1.25)) * uniform(x, 0.9, 1.1, 3)
    x = torch.where(sometimes(x, 0.7), gain * x ** uniform(x, -0.3, 0.3).exp(), x)
    return (x + torch.randn_like(x) * uniform(x, 2 / 255, 9 / 255) * sometimes(x, 0.2)).clamp(0, 1)
