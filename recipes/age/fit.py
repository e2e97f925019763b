"""The training loop. Each epoch is seeded by its number and ends in a checkpoint, so a run resumes exactly."""

import copy
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import augment
from fairface import Faces, Indices
from loss import natural_threshold_loss
from network import Network

BATCH = 32
FIRST_TRAINED_BLOCK = 4  # Training the blocks before it would double the work, for 1% more weights.
WARM_UP = 0.03
AVERAGE_OVER_STEPS = 800
RARITY_POWER = 0.2  # A group is drawn in proportion to its share to the power of 1 - this.

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@dataclass(frozen=True)
class Stage:
    start_side: int
    """The input's side that the weights are used to."""
    sides: Sequence[int]
    """One for each epoch."""
    rate: float
    teacher: Tensor | None = None
    """Its scores, by row."""


def has_bfloat16() -> bool:
    if DEVICE.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return any(torch.cpu.get_capabilities().get(feature) for feature in ("avx512_bf16", "amx_bf16", "bf16"))


@torch.no_grad()
def score(network: Network, faces: Faces, rows: Indices, side: int) -> Tensor:
    network.eval()
    parts = np.array_split(rows, math.ceil(len(rows) / BATCH))
    return torch.cat([network(augment.batch(faces.pictures(part), side).to(DEVICE)).cpu() for part in parts])


def draw(faces: Faces, rows: Indices, random: np.random.Generator) -> Indices:
    """An epoch's rows, about as many as there are: a face of a rare group comes several times."""
    repeats = np.bincount(faces.levels[rows])[faces.levels[rows]] ** -RARITY_POWER
    repeats = np.floor(repeats / repeats.mean() + random.random(len(rows))).astype(int)
    return random.permutation(np.repeat(rows, repeats))


def make_optimiser(network: Network) -> torch.optim.Optimizer:
    trained = [weight for weight in network.blocks.parameters() if weight.requires_grad]
    groups = [
        {"params": [weight for weight in trained if weight.ndim > 1], "weight_decay": 0.05, "share": 0.35},
        {"params": [weight for weight in trained if weight.ndim == 1], "weight_decay": 0, "share": 0.5},
        {"params": [network.head.weight], "weight_decay": 1.0, "share": 0.004},
        {"params": [network.head.bias], "weight_decay": 0, "share": 0.5},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)


@torch.no_grad()
def blend(average: Network, network: Network, amount: float) -> None:
    for mean, value in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
        if mean.is_floating_point():
            mean.lerp_(value, amount)


def fit(weights: Mapping[str, Tensor], faces: Faces, stage: Stage, checkpoint: Path) -> Network:
    """Trains from the checkpoint if there is one, and returns the averaged network. `weights` may have a head."""
    epochs = len(stage.sides)
    rows, held_out = faces.split()
    network = Network(weights, middle=float(faces.levels.mean())).to(DEVICE)
    sample = augment.batch(faces.pictures(rows[:512]), stage.start_side, np.random.default_rng(0))
    network.unfold(FIRST_TRAINED_BLOCK, sample.to(DEVICE), weights)
    average, optimiser, done = copy.deepcopy(network), make_optimiser(network), 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(state["network"])
        average.load_state_dict(state["average"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["epochs"]

    for epoch in range(done, epochs):
        started, random = time.monotonic(), np.random.default_rng([1, epoch])
        torch.manual_seed(epoch)
        side = stage.sides[epoch]
        order = draw(faces, rows, random)
        steps, total = len(order) // BATCH, 0.0
        network.train()
        for step, part in enumerate(order[: steps * BATCH].reshape(steps, BATCH)):
            progress = (epoch + (step + 1) / steps) / epochs
            for group in optimiser.param_groups:
                group["lr"] = stage.rate * group["share"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            with torch.autocast(DEVICE.type, torch.bfloat16, enabled=has_bfloat16()):
                scores = network(augment.batch(faces.pictures(part), side, random).to(DEVICE))
            taught = None if stage.teacher is None else stage.teacher[part].to(DEVICE)
            loss = natural_threshold_loss(scores, torch.from_numpy(faces.levels[part]).to(DEVICE), taught).mean()
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            total += loss.item()
            if step % 4 == 0:
                blend(average, network, 4 / min(AVERAGE_OVER_STEPS, 4 + (epoch * steps + step) / 5))

        state = {"network": network.state_dict(), "average": average.state_dict(), "epochs": epoch + 1}
        torch.save(state | {"optimiser": optimiser.state_dict()}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        figures = faces.figures(held_out, score(average, faces, held_out, side).numpy())
        seconds = time.monotonic() - started
        print(f"epoch {epoch + 1}/{epochs}: loss {total / steps:.3f}, held-out {figures}, {seconds:.0f} s", flush=True)
    return average
