'use client';
import type { ReactElement } from 'react';
import { KEYS, levelKeys, SCOPE_TITLES, type Binding, type Scope } from '@/app/_components/keys/table';
import { useKeys } from '@/app/_components/keys/use-keys';
import { showKeys, useDialogs } from '@/app/_state/dialogs';
import { useProject } from '@/app/_state/studio';
import { Dialog } from '@/lib/ui/dialog';

function KeyList({ title, rows }: { title: string; rows: readonly Pick<Binding, 'shown' | 'does'>[] }): ReactElement {
  return (
    <section className="mb-5 break-inside-avoid">
      <h3 className="eyebrow mb-1">{title}</h3>
      <dl className="text-sm">
        {rows.map(({ shown, does }) => (
          <div key={shown} className="flex gap-3 py-1">
            <dt className="w-20 shrink-0">
              <kbd className="key">{shown}</kbd>
            </dt>
            <dd className="min-w-0 wrap-anywhere">{does}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function KeyHelp(): ReactElement | null {
  const project = useProject();
  const { levels } = project;
  useKeys('everywhere', { help: showKeys });
  if (!useDialogs((state) => state.keys)) return null;
  const ofLevels = levelKeys(project).flatMap((key, level) => (key ? { shown: key, does: levels[level].label } : []));
  return (
    <Dialog wide title="Keys" onClose={() => useDialogs.setState({ keys: false })}>
      <div tabIndex={0} className="gap-8 md:columns-2">
        {(Object.keys(KEYS) as Scope[]).map((scope) => (
          <KeyList key={scope} title={SCOPE_TITLES[scope]} rows={Object.values<Binding>(KEYS[scope])} />
        ))}
        {ofLevels.length > 0 && <KeyList title="This project’s levels" rows={ofLevels} />}
        <p className="text-sm text-muted">On a Mac, ⌘ stands for Ctrl.</p>
      </div>
    </Dialog>
  );
}
