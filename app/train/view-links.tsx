'use client';
import type { ReactElement } from 'react';
import { useSession } from '@/app/_state/studio';
import { followViewLink, type View } from '@/app/_state/view';
import { hasBoxes } from '@/lib/studio';
import {
  ArrowDownWideNarrow,
  ChartColumn,
  Columns2,
  Images,
  ScanSearch,
  Settings2,
  SquareDashed,
  Star,
  type LucideIcon,
} from '@/lib/ui/icons';

const LINKS: readonly { view: View; label: string; Icon: LucideIcon }[] = [
  { view: 'pictures', label: 'Pictures', Icon: Images },
  { view: 'boxes', label: 'Boxes', Icon: SquareDashed },
  { view: 'rate', label: 'Rate', Icon: Star },
  { view: 'compare', label: 'Compare', Icon: Columns2 },
  { view: 'results', label: 'Results', Icon: ChartColumn },
  { view: 'model', label: 'Model', Icon: ScanSearch },
  { view: 'sort', label: 'Sort', Icon: ArrowDownWideNarrow },
  { view: 'settings', label: 'Settings', Icon: Settings2 },
];

/** A rail beside the view in a wide or a short window, and otherwise a bar below it. A wide one has the model's panel. */
export function ViewLinks({ shown, wide }: { shown: View; wide: boolean }): ReactElement {
  // A bar has little room, so there the project's menu leads to the first box.
  const left: View | undefined = useSession(hasBoxes) || shown === 'boxes' || wide ? undefined : 'boxes';
  return (
    <nav
      aria-label="Views"
      className="flex shrink-0 border-line max-lg:order-last max-lg:border-t lg:w-18 lg:flex-col lg:gap-1 lg:border-r lg:py-2 short:order-none short:w-18 short:flex-col short:gap-0 short:overflow-y-auto short:border-t-0 short:border-r short:py-0"
    >
      {LINKS.filter(({ view }) => view !== (wide ? 'model' : left)).map(({ view, label, Icon }) => (
        <a
          key={view}
          href={`#${view}`}
          aria-current={view === shown ? 'page' : undefined}
          className="group flex flex-col items-center gap-0.5 rounded-lg py-1.5 text-xs font-semibold text-muted -outline-offset-2 hover:text-ink aria-[current]:text-ink max-lg:min-w-0 max-lg:flex-1 max-sm:text-[11px]/4 max-[23rem]:text-[10px]/4 short:justify-center short:gap-0 short:py-0"
          onClick={(event) => followViewLink(event, view)}
        >
          <span className="rounded-full px-2.5 py-1 sm:px-3.5 transition-colors group-hover:bg-sunken group-aria-[current]:bg-accent-soft group-aria-[current]:text-accent">
            <Icon className="size-5" />
          </span>
          {label}
        </a>
      ))}
    </nav>
  );
}
