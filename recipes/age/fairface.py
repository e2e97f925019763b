"""FairFace's training crops, read from their archives."""

import csv
import io
import os
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.utils.data import DataLoader, TensorDataset

GROUPS = ("0-2", "3-9", "10-19", "20-29", "30-39", "40-49", "50-59", "60-69", "70+")
HELD_OUT = 2500


@dataclass(frozen=True)
class Faces:
    levels: Tensor
    files: Sequence[bytes]

    def decode(self, rows: list[tuple[Tensor]]) -> Tensor:
        pictures = [Image.open(io.BytesIO(self.files[int(row)])).convert("RGB") for (row,) in rows]
        return torch.from_numpy(np.stack([np.asarray(picture) for picture in pictures])).permute(0, 3, 1, 2)

    def pictures(self, rows: Tensor, device: torch.device) -> Tensor:
        """[faces, 3, 224, 224], as bytes."""
        parts = DataLoader(TensorDataset(rows.cpu()), 100, num_workers=os.cpu_count() or 0, collate_fn=self.decode)
        return torch.cat([part.to(device, copy=True) for part in parts])

    def split(self) -> tuple[Tensor, Tensor]:
        """The faces that fit the weights, and those held out for φ and calibration."""
        order = torch.from_numpy(np.random.default_rng(0).permutation(len(self.levels)))
        return order[HELD_OUT:], order[:HELD_OUT]


def load(folder: Path) -> Faces:
    archives = [zipfile.ZipFile(path) for path in sorted(folder.glob("train-*.zip"))]
    if not archives:
        raise SystemExit(f"{folder} holds no train-*.zip. Give the folder of FairFace's training archives.")
    rows = [
        (archive, row)
        for archive in archives
        for row in csv.DictReader(io.StringIO(archive.read("labels.csv").decode("utf-8-sig")))
    ]
    levels = torch.tensor([GROUPS.index(row["label"]) for _, row in rows])
    return Faces(levels, [archive.read(row["file"]) for archive, row in rows])
