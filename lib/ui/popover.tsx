'use client';
import type { ReactElement, ReactNode } from 'react';
import { Dialog, DialogTrigger } from 'react-aria-components/Dialog';
import { Popover as AriaPopover } from 'react-aria-components/Popover';

/** A few fields under the button that is its `trigger`. */
export function Popover({
  label,
  trigger,
  children,
}: {
  label: string;
  trigger: ReactElement;
  children: ReactNode;
}): ReactElement {
  return (
    <DialogTrigger>
      {trigger}
      <AriaPopover
        placement="bottom start"
        className="card w-104 max-w-[calc(100vw-1.5rem)] animate-appear overflow-y-auto rounded-xl shadow-float"
      >
        <Dialog aria-label={label} className="p-4 outline-none">
          {children}
        </Dialog>
      </AriaPopover>
    </DialogTrigger>
  );
}
