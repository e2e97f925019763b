import { create } from 'zustand';
import { onProjectOpened } from '@/app/_state/project';

/** The picture that is open large, and the list in which it was opened. */
export const useInspected = create<{ id?: number; among: readonly { id: number }[] }>(() => ({ among: [] }));

export function inspect(id: number | undefined, among: readonly { id: number }[] = []): void {
  useInspected.setState({ id, among });
}

onProjectOpened(() => inspect(undefined));
