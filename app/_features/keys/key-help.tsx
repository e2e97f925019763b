'use client';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { useProject } from '@/app/_state/project';
import { Dialog } from '@/lib/ui/dialog';
import { KEYS, levelKeys, SCOPE_TITLES, type Binding, type Scope } from './table';
import { useKeys } from './use-keys';

const useOpen = create(() => false);

export function showKeys(): void {
  useOpen.setState(true, true);
}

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
  const levels = useProject(({ project }) => project.levels);
  useKeys('everywhere', { help: showKeys });
  if (!useOpen()) return null;
  const ofLevels = levelKeys(levels).flatMap((key, level) => (key ? { shown: key, does: levels[level].label } : []));
  return (
    <Dialog wide title="Keys" onClose={() => useOpen.setState(false, true)}>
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
