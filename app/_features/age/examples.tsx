'use client';
import { useState, type ReactElement } from 'react';
import { BASE_PATH } from '@/app/_shell/base-path';
import { classes } from '@/lib/ui/classes';

export type ExampleKind = 'face' | 'banana';

/** In public/examples/. The faces are FairFace's, and the bananas are drawn by ../example/banana.ts. */
const EXAMPLES = [
  ...[1, 2, 3, 4, 5].map((number) => ({ kind: 'face' as const, number, name: `face-${number}.webp` })),
  ...[1, 2, 3].map((number) => ({ kind: 'banana' as const, number, name: `banana-${number}.jpg` })),
];

interface ExamplesProps {
  size: 'large' | 'small';
  onPick: (picture: File, kind: ExampleKind) => void;
}

/** Pictures for a visitor who has none at hand. */
export function Examples({ size, onPick }: ExamplesProps): ReactElement {
  const [failed, setFailed] = useState(false);

  async function pick(name: string, kind: ExampleKind): Promise<void> {
    const response = await fetch(`${BASE_PATH}/examples/${name}`).catch(() => undefined);
    setFailed(!response?.ok);
    if (response?.ok) onPick(new File([await response.blob()], name), kind);
  }
  return (
    <div
      role="group"
      aria-label="Examples"
      className={classes(
        'grid',
        size === 'large' ? 'w-full max-w-96 grid-cols-4 gap-2' : 'w-full max-w-88 grid-cols-8 gap-1 @3xl:ml-auto',
      )}
    >
      {EXAMPLES.map(({ kind, number, name }) => (
        <button
          key={name}
          type="button"
          className="cursor-pointer overflow-hidden rounded-lg hover:ring-2 hover:ring-accent"
          onClick={() => void pick(name, kind)}
        >
          <img
            src={`${BASE_PATH}/examples/${name}`}
            alt={`Example ${kind} ${number}`}
            className="aspect-square w-full"
          />
        </button>
      ))}
      {failed && (
        <p role="alert" className="col-span-full text-sm text-danger">
          The example could not be downloaded. Check the connection.
        </p>
      )}
    </div>
  );
}
