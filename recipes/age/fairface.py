"""FairFace's training crops, decoded once into one array on disk."""

import csv
import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

GROUPS = ("0-2", "3-9", "10-19", "20-29", "30-39", "40-49", "50-59", "60-69", "70+")
STORED_SIDE = 144  # A little above the network's input, so that turning and zooming keep the detail.
HELD_OUT = 2500

Pixels = NDArray[np.uint8]
Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Faces:
    pixels: Pixels
    levels: Indices
    files: Sequence[tuple[zipfile.ZipFile, str]]

    def original(self, row: int) -> Image.Image:
        archive, name = self.files[row]
        return Image.open(io.BytesIO(archive.read(name))).convert("RGB")

    def split(self) -> tuple[Indices, Indices]:
        """The faces that fit the weights, and those held out for φ and calibration."""
        order = np.random.default_rng(0).permutation(len(self.levels))
        return order[HELD_OUT:], order[:HELD_OUT]


def load(folder: Path, cache: Path) -> Faces:
    archives = [zipfile.ZipFile(path) for path in sorted(folder.glob("train-*.zip"))]
    if not archives:
        raise SystemExit(f"{folder} holds no train-*.zip. Give the folder of FairFace's training archives.")
    rows = [
        (archive, row)
        for archive in archives
        for row in csv.DictReader(io.StringIO(archive.read("labels.csv").decode("utf-8-sig")))
    ]
    levels = np.array([GROUPS.index(row["label"]) for _, row in rows])
    faces = Faces(np.empty(0, np.uint8), levels, [(archive, row["file"]) for archive, row in rows])
    decoded, partial = cache / "pixels.npy", cache / "pixels.part"
    if not decoded.exists():
        pixels = np.lib.format.open_memmap(partial, "w+", np.uint8, (len(rows), STORED_SIDE, STORED_SIDE, 3))
        for index in range(len(rows)):
            pixels[index] = faces.original(index).resize((STORED_SIDE, STORED_SIDE), Image.Resampling.BILINEAR)
        pixels.flush()
        partial.replace(decoded)
    return replace(faces, pixels=np.load(decoded, mmap_mode="r"))
