"""FairFace's training crops, read from their archives as they are needed."""

import csv
import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

GROUPS = ("0-2", "3-9", "10-19", "20-29", "30-39", "40-49", "50-59", "60-69", "70+")
HELD_OUT = 2500

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Faces:
    levels: Indices
    files: Sequence[tuple[zipfile.ZipFile, str]]

    def pictures(self, rows: Indices) -> list[Image.Image]:
        files = (self.files[row] for row in rows)
        return [Image.open(io.BytesIO(archive.read(name))).convert("RGB") for archive, name in files]

    def split(self) -> tuple[Indices, Indices]:
        """The faces that fit the weights, and those held out for φ and calibration."""
        order = np.random.default_rng(0).permutation(len(self.levels))
        return order[HELD_OUT:], order[:HELD_OUT]

    def figures(self, rows: Indices, scores: NDArray[np.float32]) -> str:
        misses = scores.clip(0, len(GROUPS) - 1) - self.levels[rows]
        errors = np.abs(np.floor(misses + 0.5))
        return f"MAE {errors.mean():.3f}, accuracy {(errors == 0).mean():.1%}, RMSE {np.sqrt((misses**2).mean()):.3f}"


def load(folder: Path) -> Faces:
    archives = [zipfile.ZipFile(path) for path in sorted(folder.glob("train-*.zip"))]
    if not archives:
        raise SystemExit(f"{folder} holds no train-*.zip. Give the folder of FairFace's training archives.")
    rows = [
        (archive, row)
        for archive in archives
        for row in csv.DictReader(io.StringIO(archive.read("labels.csv").decode("utf-8-sig")))
    ]
    levels = np.array([GROUPS.index(row["label"]) for _, row in rows])
    return Faces(levels, [(archive, row["file"]) for archive, row in rows])
