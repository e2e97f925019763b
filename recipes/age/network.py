"""Rung's MobileNetV2 in PyTorch: batch norms put back for training, and folded again for the model file."""

from collections.abc import Iterator, Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional as F

BLOCKS = 17
HALVING_BLOCKS = (1, 3, 6, 13)
FEATURES = 7136
EPSILON = 1e-3
MOMENTUM = 0.05


class Convolution(nn.Module):
    """One layer of the backbone file, with TensorFlow's `same` padding.

    In training, each filter is a direction times a gain. A 1x1 layer divides by its output's deviation over the batch
    and takes off the mean, which is a batch norm. A depthwise layer lies between two of those and needs none.
    """

    mean: Tensor
    variance: Tensor

    def __init__(self, weights: Mapping[str, Tensor], name: str, stride: int = 1) -> None:
        super().__init__()
        kernel = weights[f"{name}.kernel"].float()
        self.name, self.stride, self.stored_shape = name, stride, kernel.shape
        self.pointwise, self.activated = kernel.ndim == 2, not name.endswith("project")
        self.groups = kernel.shape[-1] if kernel.ndim == 3 else 1
        side = 1 if self.pointwise else 3
        kernel = kernel.reshape(side, side, -1, kernel.shape[-1]).permute(3, 2, 0, 1)
        self.kernel = nn.Parameter(kernel.contiguous(), requires_grad=False)
        self.bias = nn.Parameter(weights[f"{name}.bias"].float(), requires_grad=False)
        self.gain = nn.Parameter(torch.ones_like(self.bias), requires_grad=False)
        self.register_buffer("mean", torch.zeros_like(self.bias))
        self.register_buffer("variance", torch.full_like(self.bias, 1 - EPSILON))

    def convolve(self, x: Tensor, kernel: Tensor, bias: Tensor | None) -> Tensor:
        if self.stride == 2:  # Sides are even, so `same` pads only after the map.
            return F.conv2d(F.pad(x, (0, 1, 0, 1)), kernel, bias, 2, 0, 1, self.groups)
        return F.conv2d(x, kernel, bias, 1, kernel.shape[-1] // 2, 1, self.groups)

    def fold(self, mean: Tensor, variance: Tensor) -> tuple[Tensor, Tensor]:
        scale = self.gain * (variance + EPSILON).rsqrt()
        return self.kernel * scale[:, None, None, None], self.bias - scale * mean

    def widening_moments(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The output's mean and variance from those of the input, which is six times narrower and so much cheaper."""
        with torch.autocast(x.device.type, enabled=False):
            rows, kernel = x.permute(0, 2, 3, 1).flatten(0, 2).float(), self.kernel.flatten(1)
            centre = rows.mean(0)
            rows = rows - centre
            mean, variance = kernel @ centre, ((kernel @ (rows.T @ rows / len(rows))) * kernel).sum(1)
        self.mean.lerp_(mean.detach(), MOMENTUM)
        self.variance.lerp_(variance.detach(), MOMENTUM)
        return mean, variance

    def forward(self, x: Tensor) -> Tensor:
        normalising = self.training and self.pointwise and self.kernel.requires_grad
        if normalising and not self.activated:
            y = self.convolve(x, self.kernel, None)
            return F.batch_norm(y, self.mean, self.variance, self.gain, self.bias, True, MOMENTUM, EPSILON)
        y = self.convolve(x, *self.fold(*(self.widening_moments(x) if normalising else (self.mean, self.variance))))
        return F.relu6(y, inplace=not y.requires_grad) if self.activated else y

    @torch.no_grad()
    def unfold(self, x: Tensor) -> None:
        """Sets the gain and the moments from the inputs `x` so that the function is unchanged, and starts to learn."""
        sizes = self.kernel.flatten(1).norm(dim=1).clamp_min(1e-8)
        self.kernel.div_(sizes[:, None, None, None])
        y = self.convolve(x, self.kernel, None)
        self.mean.copy_(y.mean((0, 2, 3)))
        self.variance.copy_(y.var((0, 2, 3)) if self.pointwise else y.var((0, 2, 3)).clamp_min(0.05))
        self.gain.copy_(sizes * (self.variance + EPSILON).sqrt())
        self.bias.add_(sizes * self.mean)
        self.requires_grad_(True)

    @torch.no_grad()
    def folded(self) -> dict[str, Tensor]:
        kernel, bias = self.fold(self.mean, self.variance)
        kernel = kernel.permute(2, 3, 1, 0).reshape(self.stored_shape)
        return {f"{self.name}.kernel": kernel.contiguous().cpu(), f"{self.name}.bias": bias.cpu()}


class Block(nn.Module):
    def __init__(self, weights: Mapping[str, Tensor], index: int) -> None:
        super().__init__()
        name = f"block{index}"
        self.expand = Convolution(weights, f"{name}.expand") if index else Convolution(weights, "stem", 2)
        self.depthwise = Convolution(weights, f"{name}.depthwise", 2 if index in HALVING_BLOCKS else 1)
        self.project = Convolution(weights, f"{name}.project") if index < BLOCKS - 1 else None

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The block's output, and its features: the mean of its depthwise map."""
        hidden = self.depthwise(self.expand(x))
        y = hidden if self.project is None else self.project(hidden)
        return (x + y if x.shape == y.shape else y), hidden.sum((2, 3)) / (hidden.shape[2] * hidden.shape[3])


class Network(nn.Module):
    """Pictures in [-1, 1] to scores, before φ."""

    def __init__(self, weights: Mapping[str, Tensor], middle: float = 0) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(Block(weights, index) for index in range(BLOCKS))
        self.standardise = nn.BatchNorm1d(FEATURES, eps=EPSILON, momentum=MOMENTUM, affine=False)
        self.dropout = nn.Dropout(0.2)
        self.head = nn.Linear(FEATURES, 1)
        nn.init.zeros_(self.head.weight)
        nn.init.constant_(self.head.bias, middle)

    def features(self, x: Tensor) -> Tensor:
        means = []
        for block in self.blocks:
            x, mean = block(x)
            means.append(mean)
        return torch.cat(means, 1).float()

    def forward(self, x: Tensor) -> Tensor:
        scores: Tensor = self.head(self.dropout(self.standardise(self.features(x))))
        return scores[:, 0].float()

    def convolutions(self, first_block: int = 0) -> Iterator[Convolution]:
        return (layer for layer in self.blocks[first_block:].modules() if isinstance(layer, Convolution))

    @torch.no_grad()
    def unfold(self, first_block: int, pictures: Tensor, weights: Mapping[str, Tensor]) -> None:
        """Makes the blocks from `first_block` on trainable, and takes the head of `weights` if they have one."""
        hooks = [
            layer.register_forward_pre_hook(lambda module, inputs: module.unfold(inputs[0]))
            for layer in self.convolutions(first_block)
        ]
        features = self.features(pictures)
        for hook in hooks:
            hook.remove()
        if "head.kernel" in weights:
            kernel, bias = (weights[f"head.{name}"].to(features.device) for name in ("kernel", "bias"))
            variance, mean = torch.var_mean(features, 0)
            self.standardise.running_var, self.standardise.running_mean = variance, mean
            self.head.weight.copy_(kernel * (variance + EPSILON).sqrt())
            self.head.bias.copy_(bias + kernel @ mean)

    @torch.no_grad()
    def folded(self) -> dict[str, Tensor]:
        """The weights as a model file holds them: the backbone in float16, and a head on the raw features."""
        weights = {name: value.half() for layer in self.convolutions() for name, value in layer.folded().items()}
        assert self.standardise.running_var is not None and self.standardise.running_mean is not None
        kernel = self.head.weight[0] / (self.standardise.running_var + EPSILON).sqrt()
        bias = self.head.bias - kernel @ self.standardise.running_mean
        return weights | {"head.kernel": kernel.cpu(), "head.bias": bias.cpu()}
