"""Prints the features that Transformers' DINOv2 in a folder gives for the pattern: FOLDER WIDTH HEIGHT."""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from transformers import Dinov2Model

folder, width, height = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
model, loading = Dinov2Model.from_pretrained(folder, output_loading_info=True)
assert not any(loading.values()), loading
colours = json.loads((folder / "preprocessor_config.json").read_text())
y, x, channel = np.indices((height, width, 3))
pattern = np.sin(0.11 * x * (1 + channel) + 0.002 * y * y) * np.cos(0.07 * y + channel)
normalised = ((pattern + 1) / 2 - colours["image_mean"]) / colours["image_std"]

outputs = []
for layer in model.encoder.layer:
    layer.register_forward_hook(lambda _module, _inputs, output: outputs.append(output))
with torch.no_grad():
    last = model.eval()(torch.tensor(normalised, dtype=torch.float32).permute(2, 0, 1)[None]).last_hidden_state[0]
    tokens = [*(model.layernorm(output)[0] for output in outputs[:-1]), last]
print(json.dumps(torch.cat([part for each in tokens for part in (each[0], each[1:].mean(0))]).tolist()))
