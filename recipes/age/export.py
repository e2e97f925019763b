"""Hands the trained weights to the library, which calibrates them and writes the model file."""

import json
import subprocess
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor

import augment
from fairface import GROUPS, Faces
from network import SIDE, Backbone

PROJECT = Path(__file__).resolve().parents[2]
PATTERNS = 4
KNOWN_A_GROUP = 250


def patterns() -> Tensor:
    """Generated pictures, the same as in e2e/age-model.spec.ts."""
    index, channel, y, x = np.indices((PATTERNS, 3, SIDE, SIDE))
    wave = np.sin(0.03 * (index + 1) * x + channel) * np.cos(0.05 * y + index)
    return torch.from_numpy(np.floor(128 + 100 * wave).astype(np.uint8))


def features_of(backbone: Backbone, pictures: Tensor) -> Tensor:
    return augment.mirrored_mean(backbone, pictures, SIDE, batch=16)


def export(weights: dict[str, Tensor], faces: Faces, cache: Path) -> None:
    """The weights are already rounded to float16, so what is calibrated is what ships."""
    backbone = Backbone(weights).eval()
    rows, held_out = faces.split()
    # Too few held-out faces are young or old to show what such faces look like.
    known = torch.cat([rows[faces.levels[rows] == level][:KNOWN_A_GROUP] for level in range(len(GROUPS))])
    features = features_of(backbone, faces.pictures(torch.cat([held_out, known]), torch.device("cpu")))
    facts = {
        "groups": GROUPS,
        "side": SIDE,
        "levels": faces.levels[held_out].tolist(),
        "knownLevels": faces.levels[known].tolist(),
        "counts": faces.levels.bincount().tolist(),
        "patternScores": (features_of(backbone, patterns()) @ weights["head.kernel"] + weights["head.bias"]).tolist(),
    }
    handover = cache / "handover.safetensors"
    save_file(weights | {"features": features}, handover, {"facts": json.dumps(facts)})
    subprocess.run(["npx", "tsx", "scripts/package-age-model.ts", str(handover)], cwd=PROJECT, check=True)
