"""The teacher: DINOv2, tuned on the labels with the natural-threshold loss."""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import Dinov2Model

import augment
from fairface import GROUPS, Faces
from fit import DEVICE, Plan, Scorer, fit, half_precision

DINO, REVISION = "facebook/dinov2-base", "f9e44c814b77203eaa57a6bdbbd535f21ede1415"
MEAN, DEVIATION = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], device=DEVICE)[..., None, None]
LAYER_DECAY = 0.85  # Each layer learns at this share of the next one's rate.
TEMPERATURE = 0.35


class Teacher(Scorer):
    side = 168

    def __init__(self) -> None:
        super().__init__()
        self.dino = Dinov2Model.from_pretrained(DINO, revision=REVISION, drop_path_rate=0.1)
        self.width = 2 * self.dino.config.hidden_size
        self.head = nn.Linear(self.width, 1)
        nn.init.zeros_(self.head.weight)
        nn.init.constant_(self.head.bias, 3.5)
        for layer in self.dino.encoder.layer:
            layer.compile(dynamic=False)

    def forward(self, pictures: Tensor) -> Tensor:
        with half_precision():
            tokens = self.dino((pictures - MEAN) / DEVIATION).last_hidden_state.float()
        description = torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1)
        return torch.cat([self.head(description), description], 1)

    def groups(self, rate: float) -> list[dict[str, Any]]:
        parts = [self.head, self.dino.layernorm, *reversed(self.dino.encoder.layer), self.dino.embeddings]
        return [{"params": part.parameters(), "lr": rate * LAYER_DECAY**depth} for depth, part in enumerate(parts)]


def natural_threshold_loss(scores: Tensor, levels: Tensor) -> Tensor:
    """As in lib/ordinal/math/loss.ts: a logistic penalty for each threshold k + ½, on its side without the truth."""
    thresholds = torch.arange(len(GROUPS) - 1, device=scores.device) + 0.5
    margins, above = (scores[:, None] - thresholds) / TEMPERATURE, (levels[:, None] > thresholds).float()
    return F.binary_cross_entropy_with_logits(margins, above, reduction="none").sum(1).mean() / math.log(2)


def train_teacher(faces: Faces, pictures: Tensor, plan: Plan) -> Teacher:
    teacher, levels = Teacher().to(DEVICE), faces.levels.to(DEVICE)

    def loss_of(rows: Tensor) -> Tensor:
        views = augment.degrade(augment.shrink(augment.jitter(pictures[rows] / 255), teacher.side))
        return natural_threshold_loss(teacher(views)[:, 0], levels[rows])

    fit(teacher, faces, pictures, plan, loss_of)
    return teacher.eval()
