"""Records what Google's own TFLite interpreter gives for a generated input, for e2e/network.spec.ts.

Run it from the project's root, with `ai-edge-litert` installed, when a pinned @mediapipe package changes.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType

PACKAGES = Path("node_modules/@mediapipe")
EVERY = 13  # One value in so many is kept.


def run(model: bytes) -> Any:
    """Runs the model on the pattern of e2e/harness/pattern.ts, and keeps every tensor."""
    interpreter = Interpreter(
        model_content=model,
        experimental_preserve_all_tensors=True,
        experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    )
    interpreter.allocate_tensors()
    (source,) = interpreter.get_input_details()
    y, x, channel = np.indices(source["shape"][1:])
    pattern = np.sin(0.11 * x * (1 + channel) + 0.002 * y * y) * np.cos(0.07 * y + channel)
    interpreter.set_tensor(source["index"], pattern[None].astype(np.float32))
    interpreter.invoke()
    return interpreter


def thinned(values: Any) -> list[float]:
    return [round(float(value), 5) for value in values.ravel()[::EVERY]]


def main() -> None:
    ssd = run((PACKAGES / "objectron/objectron_solution_packed_assets.data").read_bytes()[184:])
    depthwise = [op["outputs"][0] for op in ssd._get_ops_details() if op["op_name"] == "DEPTHWISE_CONV_2D"]
    # The detector's own layers branch off at block 13. They are the ones that leave a map's size and depth alone
    # where the trunk halves it, and those after the trunk's end.
    maps = [ssd.get_tensor(index) for index in depthwise]
    trunk = maps[:13] + [m for m in maps[13:] if m.shape[1] == 10 and m.shape[3] in (576, 960)]
    features = np.concatenate([m.mean((0, 1, 2)) for m in trunk])
    reference = {"every": EVERY, "side": int(ssd.get_input_details()[0]["shape"][1]), "features": thinned(features)}
    for name in ("short", "full"):
        detector = run((PACKAGES / f"face_detection/face_detection_{name}_range.tflite").read_bytes())
        geometry, logits = (detector.get_tensor(output["index"]) for output in detector.get_output_details())
        reference[name] = {"logits": thinned(logits), "geometry": thinned(geometry[0, ::16])}
    Path("e2e/fixtures/tflite.json").write_text(json.dumps(reference) + "\n")


if __name__ == "__main__":
    main()
