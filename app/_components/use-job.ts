import { useEffect, useRef, useState } from 'react';
import { messageOf, type Model } from '@/lib/ordinal';
import type { OnProgress } from '@/lib/studio';

type Work<Result> = (signal: AbortSignal, report: OnProgress) => Promise<Result>;

interface JobState<Result> {
  progress?: { done: number; total: number };
  result?: Result;
  failure?: string;
}

export interface Job<Result> extends JobState<Result> {
  start: (work: Work<Result>) => void;
  /** Ends the work early. What it has by then is its result. */
  stop: () => void;
}

/** Long work with one model. It stops when the model changes or the component goes. Only a `lasting` result stays then. */
export function useJob<Result>(model: Model | undefined, lasting = false): Job<Result> {
  const [state, setState] = useState<JobState<Result> & { model?: Model }>({});
  const latest = useRef<AbortController>(undefined);
  useEffect(() => () => latest.current?.abort(), [model]);

  function start(work: Work<Result>): void {
    latest.current?.abort();
    const own = (latest.current = new AbortController());
    const show = (next: JobState<Result>): void => void (latest.current === own && setState({ ...next, model }));
    show({ progress: { done: 0, total: 0 } });
    work(own.signal, (done, total) => show({ progress: { done, total } })).then(
      (result) => show({ result }),
      (error: unknown) => show(own.signal.aborted ? {} : { failure: messageOf(error) }),
    );
  }

  return { ...((lasting || state.model === model) && state), start, stop: () => latest.current?.abort() };
}
