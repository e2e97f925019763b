"""Trains the age model and writes public/models/age.rung. Start it with run.sh; started again, it resumes."""

import argparse
import json
import zipfile
from pathlib import Path

import torch
from safetensors.torch import load, load_file

import fairface
from export import PROJECT, SIDE, export
from fit import Stage, fit
from teacher import teacher_scores

# The first epochs see smaller pictures, at half the cost.
FIRST_STAGE = Stage(start_side=96, sides=[96] * 9 + [128] * 9, rate=0.003)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of FairFace's train-*.zip")
    parser.add_argument("--epochs", type=int, default=8, help="of the second stage")
    parser.add_argument("--start", type=Path, help="an age.rung that takes the place of the first stage")
    parser.add_argument("--cache", type=Path, default=PROJECT / ".cache/age", help="for the checkpoints")
    options = parser.parse_args()

    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    options.cache.mkdir(parents=True, exist_ok=True)
    faces = fairface.load(options.data)
    if options.start:
        with zipfile.ZipFile(options.start) as model:
            weights = load(model.read("weights.safetensors"))
            side = json.loads(model.read("model.json"))["preprocessing"]["width"]
    else:
        backbone = load_file(PROJECT / "public/models/mobilenet-v2.safetensors")
        weights, side = fit(backbone, faces, FIRST_STAGE, options.cache / "first.pt").folded(), FIRST_STAGE.sides[-1]
    second = Stage(side, [SIDE] * options.epochs, rate=0.002, teacher=teacher_scores(faces, options.cache))
    network = fit(weights, faces, second, options.cache / "second.pt")
    export(network, faces, options.cache.resolve())


if __name__ == "__main__":
    main()
