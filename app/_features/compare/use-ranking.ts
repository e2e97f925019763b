import { useEffect, useMemo, useRef, useState } from 'react';
import { useEmbeddings, useEmbeddingState, type EmbeddingState } from '@/app/_state/embeddings';
import { useItems, useProject } from '@/app/_state/studio';
import { messageOf } from '@/lib/ordinal';
import { comparisonsAmong, outcomesOf, type LabelledItem, type ProjectComparison } from '@/lib/studio';

export interface Ranked {
  /** Those of the pictures that the project still has. */
  comparisons: readonly ProjectComparison[];
  /** The lowest first. Absent until there is a comparison, and the pictures have been looked through. */
  order?: readonly LabelledItem[];
  /** The order lacks the latest comparisons. */
  stale: boolean;
  failure?: string;
}

interface Fit {
  ready: EmbeddingState['ready'];
  of: unknown;
  scores?: number[];
  failure?: string;
}

/** One fit runs at a time, and answers that come meanwhile share the next. */
export function useRanking(): Ranked {
  const all = useProject().comparisons;
  const pictures = useItems();
  const comparisons = useMemo(() => comparisonsAmong(all, pictures), [all, pictures]);
  useEmbeddings(true);
  const ready = useEmbeddingState((state) => state.ready);
  const [fit, setFit] = useState<Fit>();
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    turn.current = turn.current.then(async () => {
      if (!wanted || !ready) return;
      const result = await ready.ranker.scores(outcomesOf(comparisons, ready.rows)).then(
        (scores) => ({ scores }),
        (error: unknown) => ({ failure: messageOf(error) }),
      );
      setFit({ ready, of: comparisons, ...result });
    });
    return () => void (wanted = false);
  }, [ready, comparisons]);
  const { scores, failure, of } = fit?.ready === ready && fit ? fit : ({} as Partial<Fit>);
  const order = useMemo(() => {
    if (!scores?.some(Boolean) || !ready) return undefined;
    const scoreOf = ({ id }: LabelledItem): number => scores[ready.rows.get(id) ?? -1] ?? 0;
    return pictures
      .map((picture) => ({ picture, score: scoreOf(picture) }))
      .sort((a, b) => a.score - b.score)
      .map(({ picture }) => picture);
  }, [scores, ready, pictures]);
  return { comparisons, order: comparisons.length > 0 ? order : undefined, stale: of !== comparisons, failure };
}
