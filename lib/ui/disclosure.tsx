'use client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, Disclosure as AriaDisclosure, DisclosurePanel } from 'react-aria-components/Disclosure';
import { classes } from './classes';
import { ChevronRight } from './icons';

interface DisclosureProps {
  title: ReactNode;
  defaultExpanded?: boolean;
  className?: string;
  children: ReactNode;
}

/** Depth that is one click away. Its content is mounted only while it is open. */
export function Disclosure({ title, defaultExpanded = false, className, children }: DisclosureProps): ReactElement {
  const [expanded, setExpanded] = useState(defaultExpanded);
  return (
    <AriaDisclosure isExpanded={expanded} onExpandedChange={setExpanded} className={className}>
      <Button
        slot="trigger"
        className="flex min-h-8 cursor-pointer items-center gap-1.5 rounded-md text-left text-sm font-semibold hover:text-accent"
      >
        <ChevronRight className={classes('size-4 shrink-0 transition-transform', expanded && 'rotate-90')} />
        {title}
      </Button>
      <DisclosurePanel>{expanded && <div className="pt-3">{children}</div>}</DisclosurePanel>
    </AriaDisclosure>
  );
}
