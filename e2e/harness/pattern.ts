/** A generated input in [−1, 1], the same as that of scripts/models/reference.py when the phase is 0. */
export function pattern(width: number, height: number, phase = 0) {
  return new Float32Array(width * height * 3).map((_, i) => {
    const [channel, x, y] = [i % 3, Math.floor(i / 3) % width, Math.floor(i / 3 / width)];
    return Math.sin(0.11 * x * (1 + channel) + 0.002 * y * y + phase) * Math.cos(0.07 * y + channel);
  });
}
