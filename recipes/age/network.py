"""Rung's MobileNetV2 in PyTorch: batch norms put back for training, and folded again for the model file."""

from collections.abc import Iterator, Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional as F

SIDE = 160
BLOCKS = 17
HALVING_BLOCKS = (1, 3, 6, 13)
FEATURES = 7136
EPSILON = 1e-3


def scale_of(norm: nn.BatchNorm1d | nn.BatchNorm2d) -> tuple[Tensor, Tensor]:
    """The factor and the offset that a trained batch norm comes to."""
    assert norm.running_mean is not None and norm.running_var is not None
    factor = norm.weight / (norm.running_var + norm.eps).sqrt()
    return factor, norm.bias - factor * norm.running_mean


class Convolution(nn.Module):
    """One layer of the backbone file, with TensorFlow's `same` padding. Until `unfold`, its norm only adds the bias."""

    def __init__(self, weights: Mapping[str, Tensor], name: str, stride: int = 1) -> None:
        super().__init__()
        kernel = weights[f"{name}.kernel"].float()
        self.name, self.stride, self.stored_shape = name, stride, kernel.shape
        self.activated = not name.endswith("project")
        self.groups = kernel.shape[-1] if kernel.ndim == 3 else 1
        side = 1 if kernel.ndim == 2 else 3
        self.kernel = nn.Parameter(kernel.reshape(side, side, -1, kernel.shape[-1]).permute(3, 2, 0, 1).contiguous())
        self.norm = nn.BatchNorm2d(len(self.kernel), EPSILON, momentum=0.02)
        self.norm.running_var = torch.full([len(self.kernel)], 1 - EPSILON)
        self.norm.bias = nn.Parameter(weights[f"{name}.bias"].float().clone())

    def convolve(self, x: Tensor) -> Tensor:
        if self.stride == 2:  # Sides are even, so `same` pads only after the map.
            return F.conv2d(F.pad(x, (0, 1, 0, 1)), self.kernel, None, 2, 0, 1, self.groups)
        return F.conv2d(x, self.kernel, None, 1, self.kernel.shape[-1] // 2, 1, self.groups)

    def forward(self, x: Tensor) -> Tensor:
        y: Tensor = self.norm(self.convolve(x))
        return F.relu6(y) if self.activated else y

    def unfold(self, x: Tensor) -> None:
        """Gives each filter a length of 1, and sets the norm from the inputs `x` so that the function is unchanged."""
        sizes = self.kernel.flatten(1).norm(dim=1).clamp_min(1e-8)
        self.kernel.div_(sizes[:, None, None, None])
        variance, mean = torch.var_mean(self.convolve(x), (0, 2, 3))
        self.norm.running_var, self.norm.running_mean = variance, mean
        self.norm.weight.copy_(sizes * (variance + EPSILON).sqrt())
        self.norm.bias.add_(sizes * mean)

    def folded(self) -> dict[str, Tensor]:
        factor, bias = scale_of(self.norm)
        kernel = (self.kernel * factor[:, None, None, None]).permute(2, 3, 1, 0).reshape(self.stored_shape)
        return {f"{self.name}.kernel": kernel.half(), f"{self.name}.bias": bias.half()}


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
        return (x + y if x.shape == y.shape else y), hidden.mean((2, 3), dtype=torch.float32)


class Backbone(nn.Module):
    """Pictures to features."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(Block(weights, index) for index in range(BLOCKS))

    def forward(self, pictures: Tensor) -> Tensor:
        x, means = (2 * pictures - 1).contiguous(memory_format=torch.channels_last), []
        for block in self.blocks:
            x, mean = block(x)
            means.append(mean)
        return torch.cat(means, 1)

    def convolutions(self) -> Iterator[Convolution]:
        return (layer for layer in self.modules() if isinstance(layer, Convolution))

    @torch.no_grad()
    def unfold(self, pictures: Tensor) -> None:
        hooks = [
            layer.register_forward_pre_hook(lambda module, inputs: module.unfold(inputs[0]))
            for layer in self.convolutions()
        ]
        self.eval().forward(pictures)
        for hook in hooks:
            hook.remove()
