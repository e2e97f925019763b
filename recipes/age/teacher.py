"""The teacher: a small network on frozen DINOv2. It scores each face without having seen that face's label."""

from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import Dinov2Model

from fairface import Faces, Indices
from fit import DEVICE, draw
from loss import natural_threshold_loss

DINO, REVISION = "facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056"
MEAN, DEVIATION = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])
CROP = (21, 21, 203, 203)
PATCHES, PATCH_SIDE = 11, 14
LAYERS = 4  # The last ones.
REGIONS = 3  # Down and across.
FACES_A_FILE = 1000

FOLDS, EPOCHS, BATCH = 5, 7, 64
WIDTH = 96


@torch.no_grad()
def features_of(dino: Dinov2Model, pictures: list[Image.Image]) -> Tensor:
    """[faces, the class token and the regions, each layer's channels]"""
    side = PATCHES * PATCH_SIDE
    values = np.stack([np.asarray(each.resize((side, side), Image.Resampling.BICUBIC, CROP)) for each in pictures])
    inputs = ((torch.from_numpy(values) / 255 - MEAN) / DEVIATION).permute(0, 3, 1, 2).to(DEVICE)
    layers = dino(inputs, output_hidden_states=True).hidden_states[-LAYERS:]
    tokens = torch.cat([dino.layernorm(layer) for layer in layers], 2)
    maps = tokens[:, 1:].mT.reshape(len(pictures), -1, PATCHES, PATCHES)
    regions = F.adaptive_avg_pool2d(maps, REGIONS).flatten(2).mT
    return torch.cat([tokens[:, :1], regions], 1).half().cpu()


def all_features(faces: Faces, cache: Path) -> Tensor:
    dino = Dinov2Model.from_pretrained(DINO, revision=REVISION)
    nn.Module.to(dino, DEVICE)
    parts = []
    for start in range(0, len(faces.levels), FACES_A_FILE):
        path = cache / f"dino-{start}.pt"
        if not path.exists():
            rows = np.arange(len(faces.levels))[start : start + FACES_A_FILE]
            batches = [features_of(dino, faces.pictures(rows[at : at + 10])) for at in range(0, len(rows), 10)]
            torch.save(torch.cat(batches), path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
        parts.append(torch.load(path))
    features = torch.cat(parts)
    variance, mean = torch.var_mean(features[::10].float(), 0)
    return features.sub_(mean).div_(variance.sqrt())


class Teacher(nn.Module):
    def __init__(self, places: int, channels: int, middle: float) -> None:
        super().__init__()
        self.middle = middle
        self.each = nn.Linear(channels, WIDTH)
        self.places = nn.Parameter(torch.zeros(places, WIDTH))
        self.together = nn.Sequential(nn.Dropout(0.2), nn.Linear(places * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, 1))

    def forward(self, features: Tensor) -> Tensor:
        scores: Tensor = self.together(F.gelu(self.each(features.float()) + self.places).flatten(1))
        return scores[:, 0] + self.middle


def fit_teacher(features: Tensor, faces: Faces, rows: Indices, random: np.random.Generator) -> Teacher:
    teacher = Teacher(features.shape[1], features.shape[2], float(faces.levels.mean()))
    order = np.concatenate([draw(faces, rows, random) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    optimiser = torch.optim.AdamW(teacher.parameters(), weight_decay=0.5, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-3, len(batches), pct_start=0.1, anneal_strategy="linear")
    for part in batches:
        loss = natural_threshold_loss(teacher(features[part]), torch.from_numpy(faces.levels[part])).mean()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        rates.step()
    return teacher.eval()


def teacher_scores(faces: Faces, cache: Path) -> Tensor:
    """By row. No fold learns from the held-out faces, and those get the mean of all the folds' scores."""
    path = cache / "teacher.pt"
    if not path.exists():
        features, (rows, held_out) = all_features(faces, cache), faces.split()
        scores = torch.zeros(len(faces.levels))
        for fold, own in enumerate(np.array_split(rows, FOLDS)):
            teacher = fit_teacher(features, faces, np.setdiff1d(rows, own), np.random.default_rng([2, fold]))
            with torch.no_grad():
                scores[own] = teacher(features[own])
                scores[held_out] += teacher(features[held_out]) / FOLDS
            print(f"teacher {fold + 1}/{FOLDS}: {faces.figures(own, scores[own].numpy())}", flush=True)
        torch.save(scores, path)
    found: Tensor = torch.load(path)
    return found
