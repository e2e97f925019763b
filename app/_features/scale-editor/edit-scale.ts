import type { Change, Contents } from '@/lib/studio';

/** Makes an edit of the scale, and says whether it was accepted. A refusal shows in the editor. */
export type EditScale = (change: (contents: Contents) => Change) => boolean;
