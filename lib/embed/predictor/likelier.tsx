import type { ReactElement } from 'react';
import type { Metric, Prediction, Scale } from '@/lib/ordinal';
import { likelierText } from '@/lib/ordinal/wording';

interface LikelierProps {
  prediction: Prediction;
  scale: Scale;
  metric: Metric;
}

/** Why the answer is not the level with the tallest bar, where it is clearly not. */
export function Likelier({ prediction, scale, metric }: LikelierProps): ReactElement | null {
  const text = likelierText(prediction, scale, metric);
  if (!text) return null;
  return <p className="text-sm wrap-anywhere text-muted">{text}</p>;
}
