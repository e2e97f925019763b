/** The padding before a side under TensorFlow's `same`: an even side at stride 2 has one less before it than after. */
export function paddingBefore(side: number, stride: number, window = 3): number {
  return (window - 1) / 2 - Number(stride === 2 && side % 2 === 0);
}
