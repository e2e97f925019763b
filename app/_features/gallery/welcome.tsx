'use client';
import type { ReactElement, ReactNode } from 'react';
import { loadExample, loadTrays } from './example';
import { takeFiles } from '@/app/_state/take-files';
import { useImporting } from '@/app/_state/imports';
import { Button } from '@/lib/ui/button';
import { FileInput } from '@/lib/ui/file-input';
import { Banana, FolderTree, Images, type LucideIcon } from '@/lib/ui/icons';

function StartCard({
  icon: Icon,
  title,
  text,
  children,
}: {
  icon: LucideIcon;
  title: string;
  text: string;
  children: ReactNode;
}): ReactElement {
  return (
    <li className="flex flex-col items-start gap-2 rounded-2xl border border-line p-4 @2xl:p-5">
      <h4 className="flex items-center gap-2 font-display text-lg font-semibold @2xl:flex-col @2xl:items-start">
        <Icon strokeWidth={1.4} className="size-6 text-accent @2xl:size-9" />
        {title}
      </h4>
      <p className="mb-1 flex-1 text-sm text-muted">{text}</p>
      {children}
    </li>
  );
}

/** What an empty project shows: three ways to start. */
export function Welcome(): ReactElement {
  const busy = useImporting();
  return (
    <div className="@container absolute inset-0 flex overflow-y-auto">
      <div className="m-auto flex max-w-4xl flex-col gap-4 p-4 @2xl:gap-6 @2xl:p-8">
        <div>
          <h3 className="heading">Teach a model your scale</h3>
          <p className="mt-1 text-sm text-muted">
            Drop pictures, a folder or a zip anywhere. Twenty a level is a good start, and they never leave this device.
          </p>
        </div>
        <ul className="grid gap-3 @2xl:grid-cols-3">
          <StartCard
            icon={FolderTree}
            title="Labelled pictures"
            text="A folder for each level, or a table of file names and labels beside the pictures. A zip works too."
          >
            <div className="flex flex-wrap gap-2">
              <FileInput label="A folder" variant="primary" directory onFiles={takeFiles} />
              <FileInput label="Files" multiple onFiles={takeFiles} />
            </div>
          </StartCard>
          <StartCard
            icon={Images}
            title="Unrated pictures"
            text="Add them as they are, and rate or compare a few. The model sorts the rest."
          >
            <FileInput label="Choose pictures" multiple onFiles={takeFiles} />
          </StartCard>
          <StartCard
            icon={Banana}
            title="Examples"
            text="Ninety drawn bananas, from green to brown. Or trays of tomatoes, each with its box."
          >
            <div className="flex flex-wrap gap-2">
              <Button isDisabled={busy} onPress={loadExample}>
                Load an example
              </Button>
              <Button isDisabled={busy} onPress={loadTrays}>
                Load the trays
              </Button>
            </div>
          </StartCard>
        </ul>
      </div>
    </div>
  );
}
