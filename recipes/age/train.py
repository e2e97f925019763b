"""Trains the age model and writes public/models/age.rung. Start it with run.sh."""

import argparse
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

import fairface
from export import PROJECT, export
from fit import DEVICE, Plan
from student import train_student
from teacher import train_teacher

TEACHER = Plan(epochs=8, batch=128, rate=1e-4, rarity=0.2)
STUDENT = Plan(epochs=180, batch=256, rate=2e-3, rarity=0.4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of FairFace's train-*.zip")
    parser.add_argument("--cache", type=Path, default=PROJECT / ".cache/age", help="keeps the trained weights")
    options = parser.parse_args()

    faces, trained = fairface.load(options.data), options.cache / "student.safetensors"
    if not trained.exists():
        if DEVICE.type != "cuda":
            raise SystemExit("Training needs an NVIDIA GPU, and PyTorch finds none.")
        options.cache.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(0)
        torch.backends.cudnn.benchmark = True
        pictures = faces.pictures(torch.arange(len(faces.levels)), DEVICE)
        teacher = train_teacher(faces, pictures, TEACHER)
        start = load_file(PROJECT / "public/models/mobilenet-v2.safetensors")
        save_file(train_student(start, teacher, faces, pictures, STUDENT).folded(), trained)
    export(load_file(trained), faces, options.cache.resolve())


if __name__ == "__main__":
    main()
