/** Takes MobileNetV2 out of the SSD detector that it is the trunk of. */
import { MOBILENET_V2 } from '../../lib/ordinal/models/mobilenet-v2';
import type { Weight, Weights } from '../../lib/ordinal/models/weights';
import { convolutionWeights, OPCODE, type Operator, type Tflite } from './tflite';

/** The last block's projection and the 1,280 channels above it, which no feature depends on. */
const UNUSED = 2;

/** Tensor names are unreliable, so this walks the graph back from the first map of 1,280 channels. */
function trunk(model: Tflite): Operator[] {
  const needed = new Set([model.operators.find(({ output }) => model.shape(output)[3] === 1280)?.output]);
  const convolutions: Operator[] = [];
  for (const operator of model.operators.toReversed()) {
    if (!needed.has(operator.output)) continue;
    for (const input of operator.inputs) needed.add(input);
    if (operator.code === OPCODE.conv || operator.code === OPCODE.depthwise) convolutions.unshift(operator);
  }
  return convolutions;
}

export function importMobileNet(model: Tflite): Weights {
  const { layers } = MOBILENET_V2;
  const convolutions = trunk(model).slice(0, -UNUSED);
  if (convolutions.length !== layers.length) {
    throw new Error(`Expected ${layers.length} convolutions and found ${convolutions.length}.`);
  }
  const weights: Record<string, Weight> = {};
  layers.forEach(({ weights: name, shape }, index) => {
    const { kernel, bias } = convolutionWeights(model, convolutions[index]);
    if (kernel.shape.slice(-shape.length).join() !== shape.join()) throw new Error(`${name} has the wrong shape.`);
    weights[`${name}.kernel`] = { shape, values: kernel.values };
    weights[`${name}.bias`] = bias;
  });
  return weights;
}
