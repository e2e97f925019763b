'use client';
import type { ReactElement } from 'react';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { useBackup } from '@/app/_state/backup';

export function BackupProgress(): ReactElement | null {
  const progress = useBackup((state) => state.progress);
  return progress ? <ProgressBar {...progress} className="wrap-anywhere" /> : null;
}
