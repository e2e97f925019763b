"""Turns a clean crop into what a webcam and the detector would deliver."""

import io
import math
from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from PIL import Image, ImageEnhance, ImageFilter
from torch import Tensor


def jitter(picture: Image.Image, random: Generator) -> Image.Image:
    """A mirror, and the error of aligning by six points. Beyond the edge is black, as in the browser."""
    zoom, angle = math.exp(random.normal(0, 0.06)), random.normal(0, math.radians(5))
    mirror = 1 if random.random() < 0.5 else -1
    cos, sin, middle = zoom * math.cos(angle), zoom * math.sin(angle), picture.width / 2
    x, y = middle + random.normal(0, 0.025 * picture.width, 2)
    a, b, d, e = mirror * cos, -sin, mirror * sin, cos
    matrix = (a, b, x - (a + b) * middle, d, e, y - (d + e) * middle)
    # The picture is shrunk next. Interpolating here too would make training's views softer than the browser's.
    return picture.transform(picture.size, Image.Transform.AFFINE, matrix, Image.Resampling.NEAREST)


def degrade(picture: Image.Image, random: Generator) -> Image.Image:
    """Each fault of a cheap camera strikes some of the pictures, in the order that light meets them."""
    if random.random() < 0.12:
        picture = picture.filter(ImageFilter.GaussianBlur(random.uniform(0.4, 1.4)))
    if random.random() < 0.4:
        picture = ImageEnhance.Color(picture).enhance(0 if random.random() < 0.15 else random.uniform(0.6, 1.3))
    if random.random() < 0.7:
        gain = random.uniform(0.35, 0.8) if random.random() < 0.2 else random.uniform(0.8, 1.25)
        tint = gain * random.uniform(0.92, 1.08, (3, 1))
        curves = 255 * tint * np.linspace(0, 1, 256) ** math.exp(random.normal(0, 0.18))
        picture = picture.point(curves.clip(0, 255).round().astype(int).ravel().tolist())
    if random.random() < 0.2:
        values = np.asarray(picture)
        noise = random.standard_normal(values.shape, np.float32) * random.uniform(2, 9)
        picture = Image.fromarray((values + noise).clip(0, 255).astype(np.uint8))
    if random.random() < 0.2:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=int(random.integers(30, 90)))
        picture = Image.open(file)
    return picture


def batch(faces: Sequence[Image.Image], side: int, random: Generator | None = None) -> Tensor:
    """The network's input, laid out channels last: augmented when given a source of chance, else as they are."""

    def shrink(face: Image.Image) -> Image.Image:
        return face.resize((side, side), Image.Resampling.BILINEAR)

    views = [shrink(face) if random is None else degrade(shrink(jitter(face, random)), random) for face in faces]
    return torch.from_numpy(np.stack([np.asarray(view) for view in views])).permute(0, 3, 1, 2) / 127.5 - 1
