"""Hands the trained network to the library, which calibrates it and writes the model file."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from safetensors.torch import save_file
from torch import Tensor

import augment
from fairface import GROUPS, Faces
from fit import BATCH
from network import Network

PROJECT = Path(__file__).resolve().parents[2]
SIDE = 160
PATTERNS = 4
KNOWN_A_GROUP = 250


def pattern(index: int) -> Image.Image:
    """A generated picture, the same as in e2e/age-model.spec.ts."""
    y, x, channel = np.indices((SIDE, SIDE, 3))
    wave = np.sin(0.03 * (index + 1) * x + channel) * np.cos(0.05 * y + index)
    return Image.fromarray(np.floor(128 + 100 * wave).astype(np.uint8))


@torch.no_grad()
def features_of(network: Network, pictures: Sequence[Image.Image]) -> Tensor:
    """As the browser finds them: the mean for each picture and its mirror image."""
    inputs = augment.batch(pictures, SIDE)
    return (network.features(inputs) + network.features(inputs.flip(3))) / 2


def export(trained: Network, faces: Faces, cache: Path) -> None:
    weights = trained.folded()
    # The weights are rounded to float16 first, so that what is calibrated is what ships.
    rounded = Network(weights).eval()
    rows, held_out = faces.split()
    # Too few held-out faces are young or old to show what such faces look like.
    known = np.concatenate([rows[faces.levels[rows] == level][:KNOWN_A_GROUP] for level in range(len(GROUPS))])
    parts = np.array_split(np.concatenate([held_out, known]), (len(held_out) + len(known)) // BATCH)
    features = torch.cat([features_of(rounded, faces.pictures(part)) for part in parts])
    patterns = features_of(rounded, [pattern(index) for index in range(PATTERNS)])
    facts = {
        "groups": GROUPS,
        "side": SIDE,
        "levels": faces.levels[held_out].tolist(),
        "knownLevels": faces.levels[known].tolist(),
        "counts": np.bincount(faces.levels).tolist(),
        "patternScores": (patterns @ weights["head.kernel"] + weights["head.bias"]).tolist(),
    }
    handover = cache / "handover.safetensors"
    save_file(weights | {"features": features}, handover, {"facts": json.dumps(facts)})
    subprocess.run(["npx", "tsx", "scripts/package-age-model.ts", str(handover)], cwd=PROJECT, check=True)
