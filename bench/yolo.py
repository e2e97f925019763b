"""The peer of `bench/objects.ts yolo`: python yolo.py TRAINING.zip PICTURES_FOLDER RESULT.json

YOLO11n's neck and head on a frozen ResNet-18 from ImageNet.
It needs: pip install ultralytics huggingface_hub safetensors
"""

import json
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import yaml
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from ultralytics import YOLO

SIDE = 192
EPOCHS = 100
BACKBONE = [
    [-1, 1, "TorchVision", [512, "resnet18", None, True, 2, True]],
    [0, 1, "Index", [128, 6]],
    [0, 1, "Index", [256, 7]],
    [0, 1, "Index", [512, 8]],
    [-1, 1, "SPPF", [1024, 5]],
]
HEAD = [
    [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
    [[-1, 2], 1, "Concat", [1]],
    [-1, 2, "C3k2", [512, False]],
    [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
    [[-1, 1], 1, "Concat", [1]],
    [-1, 2, "C3k2", [256, False]],
    [-1, 1, "Conv", [256, 3, 2]],
    [[-1, 7], 1, "Concat", [1]],
    [-1, 2, "C3k2", [512, False]],
    [-1, 1, "Conv", [512, 3, 2]],
    [[-1, 4], 1, "Concat", [1]],
    [-1, 2, "C3k2", [1024, True]],
    [[10, 13, 16], 1, "Detect", ["nc"]],
]


def untrained(folder: Path, classes: int) -> YOLO:
    layers = {"nc": classes, "scales": {"n": [0.5, 0.25, 1024]}, "backbone": BACKBONE, "head": HEAD}
    (folder / "yolo11n-resnet.yaml").write_text(json.dumps(layers))
    model = YOLO(folder / "yolo11n-resnet.yaml", task="detect")
    places = {"conv1": 0, "bn1": 1, "layer1": 4, "layer2": 5, "layer3": 6, "layer4": 7}
    weights = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
    named = ((*name.split(".", 1), values) for name, values in weights.items())
    model.model.model[0].m.load_state_dict({f"{places[at]}.{rest}": each for at, rest, each in named if at in places})
    model.save(folder / "start.pt")
    return YOLO(folder / "start.pt")


def main(training: str, pictures: str, result: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        zipfile.ZipFile(training).extractall(folder)
        data = yaml.safe_load((folder / "data.yaml").read_text())
        (folder / "data.yaml").write_text(json.dumps(data | {"path": name, "val": data["train"]}))
        model = untrained(folder, len(data["names"]))
        started = time.perf_counter()
        settings = {"imgsz": SIDE, "batch": 8, "nbs": 8, "freeze": 1, "val": False, "plots": False, "amp": False}
        model.train(data=folder / "data.yaml", epochs=EPOCHS, device="cpu", project=name, **settings)
        seconds = time.perf_counter() - started
        found = model.predict(pictures, imgsz=SIDE, conf=0.05, iou=0.45, agnostic_nms=True, verbose=False)
        boxes = {Path(each.path).name: each.boxes.data.tolist() for each in found}
        Path(result).write_text(json.dumps({"seconds": seconds, "boxes": boxes}))


if __name__ == "__main__":
    main(*sys.argv[1:])
