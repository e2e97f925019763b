"""The student: MobileNetV2, which learns to answer as the teacher does, on faces that it never sees twice."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

import augment
from fairface import Faces
from fit import DEVICE, Plan, Scorer, fit, half_precision
from network import EPSILON, FEATURES, SIDE, Backbone, scale_of
from teacher import Teacher

MIXED_SHARE = 0.6
DESCRIPTION_WEIGHT = 2


class Student(Scorer):
    side = SIDE

    def __init__(self, weights: Mapping[str, Tensor], described: int) -> None:
        super().__init__()
        self.backbone = Backbone(weights)
        self.standardise = nn.BatchNorm1d(FEATURES, EPSILON, momentum=0.02).requires_grad_(False)
        self.head = nn.Linear(FEATURES, 1 + described)
        nn.init.zeros_(self.head.weight)
        nn.init.constant_(self.head.bias[0], 3.5)

    def forward(self, pictures: Tensor) -> Tensor:
        with half_precision():
            features = self.backbone(pictures)
        answers: Tensor = self.head(self.standardise(features))
        return answers

    def groups(self, rate: float) -> list[dict[str, Any]]:
        weights = [*self.backbone.parameters(), self.head.bias]
        return [
            {"params": [weight for weight in weights if weight.ndim > 1], "lr": rate, "weight_decay": 0.05},
            {"params": [weight for weight in weights if weight.ndim == 1], "lr": rate, "weight_decay": 0},
            # It sums thousands of features, so a step moves it far.
            {"params": [self.head.weight], "lr": rate / 200, "weight_decay": 2},
        ]

    @torch.no_grad()
    def folded(self) -> dict[str, Tensor]:
        """The weights as a model file holds them: the backbone in float16, and a head on the raw features."""
        factor, offset = scale_of(self.standardise)
        kernel = self.head.weight[0]
        weights = {"head.kernel": kernel * factor, "head.bias": self.head.bias[:1] + (kernel * offset).sum()}
        for layer in self.backbone.convolutions():
            weights |= layer.folded()
        return {name: value.contiguous().cpu() for name, value in weights.items()}


def train_student(start: Mapping[str, Tensor], teacher: Teacher, faces: Faces, pictures: Tensor, plan: Plan) -> Student:
    student = Student(start, teacher.width).to(DEVICE)
    student.backbone.unfold(augment.degrade(augment.shrink(pictures[faces.split()[0][: plan.batch]] / 255, SIDE)))
    student.backbone.compile(dynamic=False)

    def loss_of(rows: Tensor) -> Tensor:
        views = augment.mix(augment.jitter(pictures[rows] / 255), MIXED_SHARE)
        # The teacher sees no faults of a camera, so the student learns to see past them.
        with torch.no_grad():
            taught = teacher(augment.shrink(views, teacher.side))
        answers = student(augment.degrade(augment.shrink(views, SIDE)))
        description = taught[:, 1:] - taught[:, 1:].mean(0)
        unlike = F.mse_loss(answers[:, 1:], description / description.std())
        return F.smooth_l1_loss(answers[:, 0], taught[:, 0], beta=0.5) + DESCRIPTION_WEIGHT * unlike

    fit(student, faces, pictures, plan, loss_of)
    return student
