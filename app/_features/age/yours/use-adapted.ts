import { useEffect, useRef, useState } from 'react';
import { messageOf, type Model, type Problem, type Report, type Scale } from '@/lib/ordinal';
import { ageOf, type AgeExample } from './use-examples';

export interface Adapted {
  file: Blob;
  report: Report;
  scale: Scale;
  problems: Problem[];
  /** Several examples were camera shots. */
  oneSitting: boolean;
}

export type Adapting =
  { status: 'idle'; failure?: string } | { status: 'running'; fraction: number } | { status: 'done'; adapted: Adapted };

const IDLE: Adapting = { status: 'idle' };

/** Always from the original model, so that no photo counts twice. `reset` drops the result, or stops the work. */
export function useAdapted(original: Model | undefined): {
  state: Adapting;
  start: (examples: readonly AgeExample[]) => Promise<void>;
  reset: () => void;
} {
  const [state, setState] = useState<Adapting>(IDLE);
  const work = useRef<AbortController>(undefined);
  useEffect(() => () => work.current?.abort(), []);

  function reset(): void {
    work.current?.abort();
    setState(IDLE);
  }
  async function start(examples: readonly AgeExample[]): Promise<void> {
    if (!original) return;
    reset();
    const { signal } = (work.current = new AbortController());
    const show = (next: Adapting): void => void (signal.aborted || setState(next));
    show({ status: 'running', fraction: 0 });
    try {
      const model = await original.adapt({
        samples: examples.map((example) => ({ name: example.file.name, image: example.file, value: ageOf(example) })),
        signal,
        onProgress: ({ done, total }) => show({ status: 'running', fraction: done / total }),
      });
      const { report, scale, details } = model;
      const file = await model.save().finally(() => model.dispose());
      const oneSitting = examples.filter(({ isShot }) => isShot).length > 1;
      show({ status: 'done', adapted: { file, report, scale, problems: details?.problems ?? [], oneSitting } });
    } catch (error) {
      show({ status: 'idle', failure: messageOf(error) });
    }
  }
  return { state, start, reset };
}
