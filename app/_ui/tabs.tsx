'use client';
import type { ReactElement, ReactNode } from 'react';
import { Tabs as AriaTabs, Tab, TabList, TabPanel } from 'react-aria-components/Tabs';

interface TabsProps {
  label: string;
  tabs: readonly { title: string; content: ReactNode }[];
}

/** Only the chosen tab's content is mounted. */
export function Tabs({ label, tabs }: TabsProps): ReactElement {
  return (
    <AriaTabs className="flex flex-col gap-5">
      <TabList aria-label={label} className="flex flex-wrap gap-x-1 border-b border-line">
        {tabs.map(({ title }) => (
          <Tab
            key={title}
            id={title}
            className="-mb-px cursor-pointer rounded-t-lg border-b-2 border-transparent px-3 py-2 text-sm font-semibold text-muted -outline-offset-2 hover:text-ink data-selected:border-accent data-selected:text-ink"
          >
            {title}
          </Tab>
        ))}
      </TabList>
      {tabs.map(({ title, content }) => (
        <TabPanel key={title} id={title} className="min-w-0 rounded-lg">
          {content}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
