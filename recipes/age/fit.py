"""The training loop. Each epoch is seeded by its number and ends in a checkpoint, so a run resumes exactly."""

import copy
import math
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import augment
from fairface import GROUPS, Faces, Indices
from loss import natural_threshold_loss
from network import Network

SIDE = 128
EARLY_SIDE, EARLY_EPOCHS = 96, 9  # The first epochs see smaller pictures, at half the cost.
BATCH = 32
FIRST_TRAINED_BLOCK = 4  # Training the blocks before it would double the work, for 1% more weights.
RATE = 0.003
WARM_UP = 0.03
AVERAGE_OVER_STEPS = 800
RARITY_POWER = 0.2  # A group is drawn in proportion to its share to the power of 1 - this.

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16() -> bool:
    if DEVICE.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return any(torch.cpu.get_capabilities().get(feature) for feature in ("avx512_bf16", "amx_bf16", "bf16"))


@torch.no_grad()
def score(network: Network, faces: Faces, rows: Indices, side: int = SIDE) -> Tensor:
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


def fit(backbone: Mapping[str, Tensor], faces: Faces, epochs: int, checkpoint: Path) -> Network:
    """Trains up to `epochs`, from the checkpoint if there is one, and returns the averaged network."""
    rows, held_out = faces.split()
    network = Network(backbone, middle=float(faces.levels.mean())).to(DEVICE)
    network.unfold(FIRST_TRAINED_BLOCK, augment.batch(faces.pictures(rows[:256]), EARLY_SIDE).to(DEVICE))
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
        side = EARLY_SIDE if epoch < EARLY_EPOCHS else SIDE
        order = draw(faces, rows, random)
        steps, total = len(order) // BATCH, 0.0
        network.train()
        for step, part in enumerate(order[: steps * BATCH].reshape(steps, BATCH)):
            progress = (epoch + (step + 1) / steps) / epochs
            for group in optimiser.param_groups:
                group["lr"] = RATE * group["share"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            with torch.autocast(DEVICE.type, torch.bfloat16, enabled=has_bfloat16()):
                scores = network(augment.batch(faces.pictures(part), side, random).to(DEVICE))
            loss = natural_threshold_loss(scores, torch.from_numpy(faces.levels[part]).to(DEVICE), len(GROUPS)).mean()
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            total += loss.item()
            if step % 4 == 0:
                blend(average, network, 4 / min(AVERAGE_OVER_STEPS, 4 + (epoch * steps + step) / 5))

        state = {"network": network.state_dict(), "average": average.state_dict(), "epochs": epoch + 1}
        torch.save(state | {"optimiser": optimiser.state_dict()}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        answers = (score(average, faces, held_out, side) + 0.5).floor().clamp(0, len(GROUPS) - 1).numpy()
        errors = np.abs(answers - faces.levels[held_out])
        print(
            f"epoch {epoch + 1}/{epochs}: loss {total / steps:.3f}, held-out MAE {errors.mean():.3f}, "
            f"accuracy {(errors == 0).mean():.1%}, {time.monotonic() - started:.0f} s",
            flush=True,
        )
    return average
