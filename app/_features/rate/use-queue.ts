/** From the project and the trail to what the Rate view shows. */
import { useEffect, useMemo } from 'react';
import { useEmbeddings } from '@/app/_state/embeddings';
import { useRater } from '@/app/_state/rater';
import { useItems, useLevels } from '@/app/_state/studio';
import { sourceOf, isOwnLabel, levelBy, PICKS_UNTIL, waitingFor, type LabelledItem } from '@/lib/studio';
import { drawAhead, useTrail, type Turn } from './trail';

const DECODED = 4;

export interface QueuedPicture extends Turn {
  picture: LabelledItem;
}

export interface Queue {
  rater: string;
  /** The one on show, and those after it. */
  next: readonly QueuedPicture[];
  before?: QueuedPicture;
  rated: number;
  waiting: readonly LabelledItem[];
  /** Every waiting picture has been skipped. */
  exhausted: boolean;
  /** For each level, the hash of the first picture that this rater gave it. */
  anchors: readonly (string | undefined)[];
}

export function useQueue(): Queue {
  const levels = useLevels();
  const pictures = useItems();
  const rater = useRater();
  const trail = useTrail();
  useEffect(() => void drawAhead(), [trail, pictures, levels, rater]);
  const queue = useMemo(() => {
    const byId = new Map(pictures.map((picture) => [picture.id, picture]));
    const queuedOf = (turns: readonly Turn[]): QueuedPicture[] =>
      (trail.rater === rater ? turns : []).flatMap((turn) => {
        const picture = byId.get(turn.id);
        return picture ? { ...turn, picture } : [];
      });
    const past = queuedOf(trail.past);
    const waiting = waitingFor(rater, pictures);
    const waits = new Set(waiting);
    const next = [...queuedOf(trail.again), ...queuedOf(trail.ahead).filter(({ picture }) => waits.has(picture))];
    const levelOf = (picture: LabelledItem): number | undefined => levelBy(rater, picture);
    const own = pictures.filter((picture) => levelOf(picture) !== undefined);
    const met = new Set(past.map(({ picture }) => picture));
    const anchors = new Array<string | undefined>(levels.length).fill(undefined);
    for (const picture of [...own.filter((each) => !met.has(each)), ...met]) {
      const level = levelOf(picture);
      if (level !== undefined && picture !== next[0]?.picture) anchors[level] ??= sourceOf(picture);
    }
    const exhausted = next.length === 0 && waiting.every((picture) => met.has(picture));
    return {
      rater,
      next: next.slice(0, DECODED),
      before: past.at(-1),
      rated: own.length,
      waiting,
      exhausted,
      anchors,
    };
  }, [levels, pictures, rater, trail]);
  const unlabelled = pictures.filter(({ label }) => !isOwnLabel(label)).length;
  useEmbeddings(trail.order === 'picked' && unlabelled > 0 && pictures.length - unlabelled < PICKS_UNTIL);
  return queue;
}
