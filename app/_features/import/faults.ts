import type { Problem, ReadResult } from '@/lib/ordinal';

/** The problems to list. Questions are asked, and a picture with no label is just work still to do. */
export function faultsOf({ problems }: ReadResult): Problem[] {
  return problems.filter(({ question, blank }) => !question && !blank);
}
