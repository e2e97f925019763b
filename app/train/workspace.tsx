'use client';
import type { ReactElement } from 'react';
import { AdaptButton } from '@/app/_features/adapt/adapt-button';
import { AdaptingNotice } from '@/app/_features/adapt/adapting-notice';
import { FacesOffer } from '@/app/_features/adapt/faces-offer';
import { BoxesView } from '@/app/_features/boxes/boxes-view';
import { CompareView } from '@/app/_features/compare/compare-view';
import { PicturesView } from '@/app/_features/gallery/pictures-view';
import { ModelPanel } from '@/app/_features/model-panel/model-panel';
import { BackupProgress } from '@/app/_features/projects/backup-progress';
import { MemoryNotice } from '@/app/_features/projects/notices';
import { SafariNotice } from '@/app/_features/projects/safari-notice';
import { RateView } from '@/app/_features/rate/rate-view';
import { ResultsView } from '@/app/_features/results/results-view';
import { SettingsView } from '@/app/_features/settings/settings-view';
import { SortView } from '@/app/_features/sort/sort-view';
import { useView } from '@/app/_state/view';
import { classes } from '@/lib/ui/classes';
import { useMedia } from '@/lib/ui/use-media';
import { ViewLinks } from './view-links';

/** Tailwind's `lg`. */
const WIDE = '(width >= 64rem)';

export function Workspace(): ReactElement {
  const wide = useMedia(WIDE);
  const { view: asked, tab } = useView();
  const view = wide && asked === 'model' ? 'pictures' : asked;
  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col short:flex-row">
      <ViewLinks shown={view} wide={wide} />
      <main id="main" tabIndex={-1} className="flex min-h-0 min-w-0 flex-1 outline-none">
        <div
          className={classes('relative min-w-0 flex-1 flex-col overflow-y-auto', view === 'model' ? 'hidden' : 'flex')}
        >
          <div className="flex max-h-1/3 shrink-0 flex-col gap-2 overflow-y-auto px-3 pt-3 empty:hidden">
            <BackupProgress />
            <MemoryNotice />
            <SafariNotice />
            <FacesOffer />
            {view === 'settings' && <AdaptingNotice />}
          </div>
          {view === 'pictures' && <PicturesView />}
          {view === 'boxes' && <BoxesView tab={tab} />}
          {view === 'rate' && <RateView tab={tab} />}
          {view === 'compare' && <CompareView tab={tab} />}
          {view === 'results' && <ResultsView tab={tab} />}
          {view === 'settings' && <SettingsView />}
          {/* It stays, so that grading goes on behind another view. */}
          <SortView hidden={view !== 'sort'} />
        </div>
        {(wide || view === 'model') && (
          <ModelPanel>
            <AdaptButton />
          </ModelPanel>
        )}
      </main>
    </div>
  );
}
