'use client';
import type { MouseEvent, ReactElement } from 'react';
import { showView, type View } from '@/app/_state/view';
import { ArrowDownWideNarrow, ChartColumn, Images, ScanSearch, Settings2, type LucideIcon } from '@/app/_ui/icons';

const LINKS: readonly { view: View; label: string; Icon: LucideIcon }[] = [
  { view: 'pictures', label: 'Pictures', Icon: Images },
  { view: 'results', label: 'Results', Icon: ChartColumn },
  { view: 'model', label: 'Model', Icon: ScanSearch },
  { view: 'sort', label: 'Sort', Icon: ArrowDownWideNarrow },
  { view: 'settings', label: 'Settings', Icon: Settings2 },
];

function follow(event: MouseEvent, view: View): void {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  showView(view);
}

/** A rail beside the view in a wide window, where the model has a panel. Otherwise a bar below it. */
export function ViewLinks({ shown, wide }: { shown: View; wide: boolean }): ReactElement {
  return (
    <nav
      aria-label="Views"
      className="flex shrink-0 border-line max-lg:order-last max-lg:border-t lg:w-18 lg:flex-col lg:gap-1 lg:border-r lg:py-2"
    >
      {LINKS.filter(({ view }) => !wide || view !== 'model').map(({ view, label, Icon }) => (
        <a
          key={view}
          href={`#${view}`}
          aria-current={view === shown ? 'page' : undefined}
          className="group flex flex-col items-center gap-0.5 rounded-lg py-1.5 text-xs font-semibold text-muted -outline-offset-2 hover:text-ink aria-[current]:text-ink max-lg:flex-1"
          onClick={(event) => follow(event, view)}
        >
          <span className="rounded-full px-3.5 py-1 transition-colors group-hover:bg-sunken group-aria-[current]:bg-accent-soft group-aria-[current]:text-accent">
            <Icon className="size-5" />
          </span>
          {label}
        </a>
      ))}
    </nav>
  );
}
