"""The training loop of the teacher and of the student."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

import augment
from fairface import GROUPS, Faces

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
WARM_UP = 0.05
REPORTS = 10


@dataclass(frozen=True)
class Plan:
    epochs: int
    batch: int
    rate: float
    rarity: float
    """A group is drawn in proportion to its share to the power of 1 - this."""


class Scorer(nn.Module):
    """Gives a row for each picture: its score before φ, and then a description of the face."""

    side: int

    def groups(self, rate: float) -> list[dict[str, Any]]:
        """The weights, for the optimiser."""
        raise NotImplementedError


def half_precision() -> torch.autocast:
    return torch.autocast("cuda", torch.bfloat16, enabled=DEVICE.type == "cuda")


def draw(levels: Tensor, rows: Tensor, plan: Plan) -> Tensor:
    """An epoch's batches. Each has the same mix of ages, or the batch norms would shift its scores."""
    repeats = levels[rows].bincount()[levels[rows]] ** -plan.rarity
    drawn = rows.repeat_interleave((repeats / repeats.mean() + torch.rand(len(rows))).long())
    drawn = drawn[torch.randperm(len(drawn))][: len(drawn) // plan.batch * plan.batch]
    batches = drawn[levels[drawn].argsort(stable=True)].view(plan.batch, -1).T
    return batches[torch.randperm(len(batches))]


def scores_of(model: Scorer, pictures: Tensor) -> Tensor:
    with torch.compiler.set_stance("force_eager"):
        return augment.mirrored_mean(model.eval(), pictures, model.side, batch=250)[:, 0].cpu()


def figures(scores: Tensor, levels: Tensor) -> str:
    misses = scores.clamp(0, len(GROUPS) - 1) - levels
    errors, rmse = (misses + 0.5).floor().abs(), misses.square().mean().sqrt()
    return f"MAE {errors.mean():.3f}, accuracy {(errors == 0).float().mean():.1%}, RMSE {rmse:.3f}"


def fit(model: Scorer, faces: Faces, pictures: Tensor, plan: Plan, loss_of: Callable[[Tensor], Tensor]) -> None:
    """`loss_of` takes a batch's rows. The rate rises for the first steps, and then falls to nothing."""
    rows, held_out = faces.split()
    batches = torch.cat([draw(faces.levels, rows, plan) for _ in range(plan.epochs)]).to(DEVICE)
    steps, started = len(batches), time.monotonic()
    optimiser = torch.optim.AdamW(model.groups(plan.rate), betas=(0.9, 0.99), fused=True)
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / steps / WARM_UP, (1 - step / steps) / (1 - WARM_UP))
    )
    for report, part in enumerate(batches.tensor_split(REPORTS), 1):
        model.train()
        total = torch.zeros([], device=DEVICE)
        for batch in part:
            loss = loss_of(batch)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            rates.step()
            total += loss.detach() / len(part)
        found = figures(scores_of(model, pictures[held_out]), faces.levels[held_out])
        print(f"{report}/{REPORTS}: loss {total:.3f}, held-out {found}, {time.monotonic() - started:.0f} s", flush=True)
