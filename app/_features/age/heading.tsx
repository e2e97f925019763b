import type { ReactElement } from 'react';
import type { Scale } from '@/lib/ordinal';

interface HeadingProps {
  kind: 'age' | 'bananas' | 'own';
  name: string;
  /** Absent while the model loads. */
  scale?: Scale;
}

/** The front page's heading, which fits the model in use. */
export function Heading({ kind, name, scale }: HeadingProps): ReactElement {
  const ends = scale ? `, from ${scale.levels[0].label} to ${scale.levels.at(-1)?.label}` : '';
  const [title, text] = {
    age: ['How old does a face look?', 'A steady estimate with an honest interval, worked out in your browser.'],
    bananas: ['How ripe is this banana?', 'A model that your browser trains from a few drawings. It knows only those.'],
    own: ['Try your own model', `${name} puts pictures on its scale${ends}.`],
  }[kind];
  return (
    <div>
      <h1 className="title">{title}</h1>
      <p className="mt-1 max-w-2xl wrap-anywhere text-muted sm:text-lg">{text}</p>
    </div>
  );
}
