'use client';
import { useState, type ReactElement } from 'react';
import { openScaleEditor } from '@/app/_state/dialogs';
import { session } from '@/app/_state/studio';
import type { Level } from '@/lib/ordinal';
import { numberLevels, SEVERITY, STARS, startScale } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { NumberField } from '@/lib/ui/number-field';

const CARD = 'flex flex-col items-start justify-between gap-3 rounded-2xl border border-line p-4';

function start(levels: () => readonly Level[], unit?: string): void {
  session.edit('choosing the scale', (contents) => startScale(contents, { levels: [...levels()], unit }));
}

/** What Rate shows while the project has no scale. */
export function ScaleChoice(): ReactElement {
  const [from, setFrom] = useState(0);
  const [to, setTo] = useState(10);
  return (
    <div className="@container relative flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto flex w-full max-w-2xl flex-col gap-4 p-4">
        <div>
          <h3 className="heading">Choose a scale</h3>
          <p className="mt-1 text-sm text-muted">You can rename, add and merge its levels later.</p>
        </div>
        <ul className="grid gap-3 text-sm text-muted @md:grid-cols-2">
          <li className={CARD}>
            For photos, designs and anything that you like more or less.
            <Button variant="primary" onPress={() => start(() => STARS, 'stars')}>
              1 to 5 stars
            </Button>
          </li>
          <li className={CARD}>
            For damage and disease: {SEVERITY.map(({ label }) => label).join(', ')}.
            <Button onPress={() => start(() => SEVERITY)}>None to severe</Button>
          </li>
          <li className={CARD}>
            <div className="flex gap-3 text-ink">
              <NumberField label="From" value={from} onChange={setFrom} />
              <NumberField label="To" value={to} onChange={setTo} />
            </div>
            <Button onPress={() => start(() => numberLevels(from, to))}>A range of numbers</Button>
          </li>
          <li className={CARD}>
            Words of your own, such as green, ripe and brown.
            <Button onPress={openScaleEditor}>Name the levels</Button>
          </li>
        </ul>
      </div>
    </div>
  );
}
