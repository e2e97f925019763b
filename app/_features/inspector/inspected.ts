import { create } from 'zustand';
import { onProjectOpened } from '@/app/_state/project';

/** The picture that is open large. */
export const useInspected = create<{ id?: number }>(() => ({}));

export function inspect(id: number | undefined): void {
  useInspected.setState({ id });
}

onProjectOpened(() => inspect(undefined));
