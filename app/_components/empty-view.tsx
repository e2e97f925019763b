import type { ReactElement, ReactNode } from 'react';
import type { LucideIcon } from '@/lib/ui/icons';

interface EmptyViewProps {
  icon: LucideIcon;
  title: string;
  text: ReactNode;
  /** What to do about it. */
  children?: ReactNode;
}

/** Fills a view that has nothing to show yet, or no more. */
export function EmptyView({ icon: Icon, title, text, children }: EmptyViewProps): ReactElement {
  return (
    <div className="relative flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto flex max-w-2xl min-w-0 flex-col items-center gap-2 p-4 text-center">
        <Icon strokeWidth={1.1} className="size-14 text-accent" />
        <h3 className="heading">{title}</h3>
        <p className="max-w-md text-sm text-muted">{text}</p>
        <div className="mt-3 flex max-w-full flex-wrap justify-center gap-2 empty:hidden">{children}</div>
      </div>
    </div>
  );
}
