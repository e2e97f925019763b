import { train } from '@/lib/ordinal';
import { seeded } from '@/lib/ordinal/basics';
import { drawBananas, RIPENESS } from './bananas';

const PICTURES = 50;

/** Draws bananas, and trains on them in this tab. */
export async function trainOnBananas(): Promise<Blob> {
  const model = await train({ samples: await drawBananas(PICTURES, seeded(1)), scale: RIPENESS, effort: 'quick' });
  return model.save().finally(() => model.dispose());
}
