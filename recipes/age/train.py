"""Trains the age model and writes public/models/age.rung. Start it with run.sh; started again, it resumes."""

import argparse
from pathlib import Path

import torch
from safetensors.torch import load_file

import fairface
from export import PROJECT, export
from fit import fit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of FairFace's train-*.zip")
    parser.add_argument("--epochs", type=int, default=18)
    parser.add_argument("--cache", type=Path, default=PROJECT / ".cache/age", help="for the checkpoint")
    options = parser.parse_args()

    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    options.cache.mkdir(parents=True, exist_ok=True)
    faces = fairface.load(options.data)
    backbone = load_file(PROJECT / "public/models/mobilenet-v2.safetensors")
    network = fit(backbone, faces, options.epochs, options.cache / "checkpoint.pt")
    export(network, faces, options.cache.resolve())


if __name__ == "__main__":
    main()
