'use client';
import type { ReactElement, ReactNode } from 'react';
import { Tabs as AriaTabs, Tab, TabList, TabPanel } from 'react-aria-components/Tabs';

interface TabsProps {
  label: string;
  tabs: readonly { id: string; title: string; content: ReactNode }[];
  /** An id. Without one that it knows, the first tab shows. */
  chosen?: string;
  onChoose: (id: string) => void;
}

/** Only the chosen tab's content is mounted. */
export function Tabs({ label, tabs, chosen, onChoose }: TabsProps): ReactElement {
  return (
    <AriaTabs
      selectedKey={(tabs.find(({ id }) => id === chosen) ?? tabs[0]).id}
      onSelectionChange={(key) => onChoose(String(key))}
      className="flex flex-col gap-4"
    >
      <TabList aria-label={label} className="flex flex-wrap gap-x-1 border-b border-line">
        {tabs.map(({ id, title }) => (
          <Tab
            key={id}
            id={id}
            className="-mb-px cursor-pointer rounded-t-lg border-b-2 border-transparent px-2 py-2 md:px-3 text-sm font-semibold text-muted -outline-offset-2 hover:text-ink data-selected:border-accent data-selected:text-ink"
          >
            {title}
          </Tab>
        ))}
      </TabList>
      {tabs.map(({ id, content }) => (
        <TabPanel key={id} id={id} className="min-w-0 rounded-lg">
          {content}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
