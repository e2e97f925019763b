'use client';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { CircleCheck, CloudDownload } from '@/lib/ui/icons';
import type { Saved } from './registration';

const TEXTS = {
  nothing: 'Saving this page for offline use…',
  'front-page': 'This page works offline now.',
  all: 'This page works offline now, and so does the studio.',
};

/** Nothing is known where the browser has no service worker. */
export const useOffline = create<{ saved?: Saved }>(() => ({}));

export function OfflineStatus(): ReactElement | null {
  const { saved } = useOffline();
  if (!saved) return null;
  const Icon = saved === 'nothing' ? CloudDownload : CircleCheck;
  return (
    <p className="flex items-center gap-1.5 text-xs text-muted">
      <Icon className="size-4 shrink-0" />
      {TEXTS[saved]}
    </p>
  );
}
