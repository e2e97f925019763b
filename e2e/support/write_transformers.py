"""Has the Transformers library write a MobileNetV2 with random weights, and prints its features for the pattern."""

import json
import sys

import numpy as np
import torch
from transformers import MobileNetV2Config, MobileNetV2ForImageClassification

SIDE = 96

torch.manual_seed(0)
model = MobileNetV2ForImageClassification(MobileNetV2Config())
y, x, channel = np.indices((SIDE, SIDE, 3))
pattern = np.sin(0.11 * x * (1 + channel) + 0.002 * y * y) * np.cos(0.07 * y + channel)
picture = torch.tensor(pattern, dtype=torch.float32).permute(2, 0, 1)[None]

with torch.no_grad():
    # Left as they start, the batch norms would be the identity, and a wrong folding would pass.
    for module in model.modules():
        if isinstance(module, torch.nn.Conv2d):
            torch.nn.init.kaiming_normal_(module.weight, nonlinearity="linear")
        if isinstance(module, torch.nn.BatchNorm2d):
            for values, low, high in ((module.weight, 0.8, 1.4), (module.bias, -0.2, 0.4)):
                values.uniform_(low, high)
            module.running_mean.uniform_(-0.2, 0.2)
            module.running_var.uniform_(0.6, 1.6)
    means = []
    for name, module in model.named_modules():
        if name.endswith("conv_3x3"):
            module.register_forward_hook(lambda _module, _inputs, output: means.append(output.mean((0, 2, 3))))
    model.eval()(picture)

model.save_pretrained(sys.argv[1])
print(json.dumps({"side": SIDE, "features": torch.cat(means).tolist()}))
