"""Hands the trained network to the library, which calibrates it and writes the model file."""

import json
import subprocess
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor

import augment
from fairface import GROUPS, Faces, Pixels
from fit import BATCH, SIDE
from network import Network

PROJECT = Path(__file__).resolve().parents[2]
PATTERNS = 4


def pattern(index: int) -> Pixels:
    """A generated picture, the same as in e2e/age-model.spec.ts."""
    y, x, channel = np.indices((SIDE, SIDE, 3))
    wave = np.sin(0.03 * (index + 1) * x + channel) * np.cos(0.05 * y + index)
    return np.asarray(np.floor(128 + 100 * wave), np.uint8)


@torch.no_grad()
def features_of(network: Network, pictures: Pixels) -> Tensor:
    """As the browser finds them: the mean for each picture and its mirror image."""
    inputs = augment.batch(pictures, SIDE)
    return (network.features(inputs) + network.features(inputs.flip(3))) / 2


def export(trained: Network, faces: Faces, cache: Path) -> None:
    weights = trained.folded()
    # The weights are rounded to float16 first, so that what is calibrated is what ships.
    rounded = Network(weights).eval()
    _, held_out = faces.split()
    parts = np.array_split(held_out, len(held_out) // BATCH)
    originals = (np.stack([np.asarray(faces.original(row)) for row in part]) for part in parts)
    features = torch.cat([features_of(rounded, pictures) for pictures in originals])
    patterns = features_of(rounded, np.stack([pattern(index) for index in range(PATTERNS)]))
    facts = {
        "groups": GROUPS,
        "side": SIDE,
        "levels": faces.levels[held_out].tolist(),
        "counts": np.bincount(faces.levels).tolist(),
        "patternScores": (patterns @ weights["head.kernel"] + weights["head.bias"]).tolist(),
    }
    handover = cache / "handover.safetensors"
    save_file(weights | {"held-out.features": features}, handover, {"facts": json.dumps(facts)})
    subprocess.run(["npx", "tsx", "scripts/package-age-model.ts", str(handover)], cwd=PROJECT, check=True)
