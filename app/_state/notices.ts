/** What went wrong outside any one step, shown at the top of the window until it is dismissed. */
import { create } from 'zustand';
import { messageOf, RungError } from '@/lib/ordinal';

export interface Notice {
  message: string;
  /** Storage failed, so a backup is worth offering. */
  storage: boolean;
}

export const useNotice = create<{ notice?: Notice }>(() => ({}));

export function notify(error: unknown): void {
  const storage = error instanceof RungError && error.code === 'storage';
  useNotice.setState({ notice: { message: messageOf(error), storage } });
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

/** For when there is room again. */
export function dismissStorageNotice(): void {
  if (useNotice.getState().notice?.storage) dismissNotice();
}

/** Runs a user's action, and shows its failure as a notice. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(error);
  }
}
