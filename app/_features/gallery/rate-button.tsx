'use client';
import type { ReactElement } from 'react';
import { useItems, useLevels } from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import { grouped } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Sparkles } from '@/lib/ui/icons';

/** The way from the gallery to Rate, while pictures lack a label. */
export function RateButton(): ReactElement | null {
  const levels = useLevels();
  const count = useItems().filter(({ label, guess }) => !label && guess === undefined).length;
  if (count === 0 || levels.length < 2) return null;
  return (
    <Button
      size="small"
      variant="quiet"
      icon={Sparkles}
      className="px-2! text-accent!"
      onPress={() => showView('rate')}
    >
      <span className="@max-3xl:sr-only">Label {grouped(count)} with the model’s help</span>
    </Button>
  );
}
