import { useState, type ReactNode } from 'react';
import { grouped } from '@/lib/ordinal/wording';
import { PlainButton } from './plain-button';

/** The start of a long list, and a button that shows more of it. */
export function usePaged<Item>(
  items: readonly Item[],
  page: number,
  textOf = (left: number): string => `Show more (${grouped(left)} left)`,
): { shown: Item[]; more: ReactNode } {
  const [count, setCount] = useState(page);
  const more = items.length > count && (
    <PlainButton size="small" className="self-start" onClick={() => setCount(count + 2 * page)}>
      {textOf(items.length - count)}
    </PlainButton>
  );
  return { shown: items.slice(0, count), more };
}
