import { useState } from 'react';

/** Which of the mounted photos can be seen. No answer is taken about one that cannot. */
export function useSeen(mounted: readonly unknown[]): { has: (key: unknown) => boolean; add: (key: unknown) => void } {
  const [seen, setSeen] = useState<readonly unknown[]>([]);
  if (seen.some((key) => !mounted.includes(key))) setSeen(seen.filter((key) => mounted.includes(key)));
  return { has: (key) => seen.includes(key), add: (key) => setSeen((former) => [...former, key]) };
}
