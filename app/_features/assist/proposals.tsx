'use client';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { label } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import type { Prediction } from '@/lib/ordinal';
import type { ProjectPicture, Run } from '@/lib/studio';
import { counted, grouped, percent } from '@/lib/ordinal/wording';
import { levelKeys } from '../gallery/level-keys';
import { LevelSelect } from '../gallery/level-select';
import { LargePicture } from '../inspector/large-picture';
import { Likelier } from '../predictor/likelier';
import { NumberLine } from '../predictor/number-line';

export type Proposal = ProjectPicture & { prediction: Prediction };

interface ProposalsProps {
  /** Least certain first. */
  proposals: readonly Proposal[];
  /** The pictures that are still unlabelled. */
  waiting: readonly ProjectPicture[];
  run: Run;
}

export function Proposals({ proposals, waiting, run: { scale, levelIds, report } }: ProposalsProps): ReactElement {
  const levels = useProject(({ project }) => project.levels);
  const [skipped, setSkipped] = useState<ReadonlySet<number>>(new Set());
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.focus(), []);
  const open = new Set(waiting.map(({ id }) => id));
  const left = proposals.filter(({ id }) => open.has(id) && !skipped.has(id));
  const unread = waiting.length - proposals.filter(({ id }) => open.has(id)).length;
  const keys = levelKeys(levels);
  const current = left.at(0);
  // The scale may have been edited since the run, and the proposed level may be gone.
  const proposed = current && levels.find(({ id }) => id === levelIds[current.prediction.level]);

  function give(levelId: string | undefined): void {
    if (current && levelId) label([current.id], levelId);
    panel.current?.focus();
  }
  function skip(): void {
    if (current) setSkipped(new Set(skipped).add(current.id));
    panel.current?.focus();
  }
  function press({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey || repeat || target instanceof HTMLSelectElement) return;
    if (key === 'Enter' && target === panel.current) give(proposed?.id);
    else if (key === 's') skip();
    else if (keys.includes(key)) give(levels[keys.indexOf(key)].id);
  }

  return (
    <div ref={panel} role="group" aria-label="Proposal" tabIndex={-1} className="outline-none" onKeyDown={press}>
      {!current && waiting.length > 0 ? (
        <Notice title={`${counted(waiting.length, 'picture is', 'pictures are')} still unlabelled`}>
          They were skipped, or the model has not read them. Close this and start again to go on with them.
        </Notice>
      ) : !current ? (
        <Notice tone="success" title="That was the last one">
          Train again, so that the model learns from the new labels.
        </Notice>
      ) : (
        <div className="grid grid-cols-1 gap-5 md:grid-cols-2">
          <LargePicture picture={current} />
          <div className="flex min-w-0 flex-col gap-3">
            <div aria-live="polite" className="wrap-anywhere">
              <p className="text-sm text-muted">
                {current.name} · {counted(left.length, 'picture')} left
                {unread > 0 && `, and ${grouped(unread)} more that the model has not read`}
              </p>
              <p className="font-display text-3xl font-semibold">
                {proposed?.label ?? current.prediction.label}?{' '}
                <span className="font-sans text-sm font-normal text-muted">
                  {current.prediction.novelty > 1
                    ? 'unlike the pictures that it learned from'
                    : `${percent(current.prediction.probabilities[current.prediction.level])} sure`}
                </span>
              </p>
            </div>
            <Likelier prediction={current.prediction} scale={scale} metric={report.metric} />
            <NumberLine scale={scale} prediction={current.prediction} />
            <div className="flex flex-wrap gap-2">
              <Button variant="primary" isDisabled={!proposed} onPress={() => give(proposed?.id)}>
                Accept
              </Button>
              <LevelSelect label="Correct to" hideLabel className="w-36" ids={[current.id]} />
              <Button onPress={skip}>Skip</Button>
            </div>
            <p className="text-xs wrap-anywhere text-muted pointer-coarse:hidden">
              Enter accepts, S skips, and Ctrl+Z takes one back. To correct, press{' '}
              {keys.map((key, place) => `${key} for ${levels[place].label}`).join(', ')}.
            </p>
          </div>
        </div>
      )}
    </div>
  );
}
