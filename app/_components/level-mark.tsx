import type { ReactElement } from 'react';
import { levelColour } from '@/lib/ui/level-colour';

export function LevelMark({ level, levelCount }: { level: number; levelCount: number }): ReactElement {
  return (
    <span
      aria-hidden
      className="inline-block size-2.5 shrink-0 rounded-full"
      style={{ background: levelColour(level, levelCount) }}
    />
  );
}
