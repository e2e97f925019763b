'use client';
import type { ReactElement, ReactNode } from 'react';
import { followViewLink, type View } from '@/app/_state/view';

interface ViewHeaderProps {
  view: View;
  title: string;
  /** The view's parts, each with an address. */
  parts: readonly { id: string; title: string }[];
  shown: string;
  children?: ReactNode;
}

/** Links and not tabs, which would take the arrow keys that these views answer by. */
export function ViewHeader({ view, title, parts, shown, children }: ViewHeaderProps): ReactElement {
  return (
    <div className="flex h-12 shrink-0 items-center gap-1 border-b border-line px-2 md:px-3">
      <h2 id={view} className="sr-only">
        {title}
      </h2>
      <nav aria-label={`Parts of ${title}`} className="mr-auto flex shrink-0 self-stretch">
        {parts.map(({ id, title }) => (
          <a
            key={id}
            href={`#${view}/${id}`}
            aria-current={id === shown || undefined}
            className="-mb-px flex items-center border-b-2 border-transparent px-2 text-sm font-semibold text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink md:px-3"
            onClick={(event) => followViewLink(event, view, id)}
          >
            {title}
          </a>
        ))}
      </nav>
      {children}
    </div>
  );
}
