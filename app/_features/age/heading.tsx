import type { ReactElement, ReactNode } from 'react';
import type { Scale } from '@/lib/ordinal';

interface HeadingProps {
  kind: 'age' | 'bananas' | 'own';
  name: string;
  /** Absent while the model loads. */
  scale?: Scale;
  action?: ReactNode;
}

/** The front page's heading, which fits the model in use. */
export function Heading({ kind, name, scale, action }: HeadingProps): ReactElement {
  const ends = scale ? `, from ${scale.levels[0].label} to ${scale.levels.at(-1)?.label}` : '';
  const [title, text] = {
    age: ['How old does a face look?', 'A steady estimate with an honest interval, worked out in your browser.'],
    bananas: ['How ripe is this banana?', 'A model that your browser trains from a few drawings. It knows only those.'],
    own: ['Try your own model', `${name} puts pictures on its scale${ends}.`],
  }[kind];
  return (
    <div>
      <h1 className="title">{title}</h1>
      <div className="mt-1 flex flex-wrap items-center gap-x-4 gap-y-2">
        <p className="max-w-3xl wrap-anywhere text-muted sm:text-lg">{text}</p>
        {action}
      </div>
    </div>
  );
}
