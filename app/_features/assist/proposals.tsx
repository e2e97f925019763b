'use client';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { label, undo } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { Button } from '@/app/_ui/button';
import { Undo2 } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import { SingleClickButton } from '@/app/_ui/single-click-button';
import type { Prediction } from '@/lib/ordinal';
import type { ProjectPicture, Run } from '@/lib/studio';
import { counted, grouped, intervalText, percent } from '@/lib/ordinal/wording';
import { LevelMenu } from '../gallery/level-menu';
import { LargePicture } from '../inspector/large-picture';
import { levelKeys, levelOfKey, SHORT_SCALE } from '../keys/table';
import { useKeys } from '../keys/use-keys';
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
  const [moves, setMoves] = useState<readonly { id: number; kind: 'label' | 'skip' }[]>([]);
  const skipped = new Set(moves.flatMap(({ id, kind }) => (kind === 'skip' ? id : [])));
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.focus(), []);
  const open = new Set(waiting.map(({ id }) => id));
  const left = proposals.filter(({ id }) => open.has(id) && !skipped.has(id));
  const unread = waiting.length - proposals.filter(({ id }) => open.has(id)).length;
  const keyTexts = levelKeys(levels).flatMap((key, level) =>
    key === levels[level].label ? key : key ? `${key} for ${levels[level].label}` : [],
  );
  const current = left.at(0);
  // The scale may have been edited since the run, and the proposed level may be gone.
  const proposed = current && levels.find(({ id }) => id === levelIds[current.prediction.level]);

  function give(levelId: string | undefined): void {
    if (current && levelId) {
      label([current.id], levelId);
      setMoves([...moves, { id: current.id, kind: 'label' }]);
    }
    panel.current?.focus();
  }
  function skip(): void {
    if (current) setMoves([...moves, { id: current.id, kind: 'skip' }]);
    panel.current?.focus();
  }
  /** Only what was done here, so that it never reaches an import behind the dialog. */
  function back(): void {
    const last = moves.at(-1);
    if (last?.kind === 'label' && useProject.getState().undo.at(-1)?.change.pictures?.has(last.id)) undo();
    setMoves(moves.slice(0, -1));
    panel.current?.focus();
  }
  useKeys(
    'proposals',
    {
      accept: () => give(proposed?.id),
      label: (key) => give(levelOfKey(levels, key)?.id),
      skip,
      back: (_, { shiftKey }) => shiftKey || back(),
    },
    panel,
  );
  const last = moves.at(-1);
  const lastName = proposals.find(({ id }) => id === last?.id)?.name.replace(/^.*\//, '');

  return (
    <div ref={panel} role="group" aria-label="Proposal" tabIndex={-1} className="outline-none">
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
                    : levels.length > SHORT_SCALE
                      ? `probably ${intervalText(current.prediction, scale)}`
                      : `${percent(current.prediction.probabilities[current.prediction.level])} sure`}
                </span>
              </p>
            </div>
            <NumberLine scale={scale} prediction={current.prediction} />
            <div className="flex flex-wrap gap-2">
              <SingleClickButton variant="primary" disabled={!proposed} onPress={() => give(proposed?.id)}>
                Accept
              </SingleClickButton>
              <LevelMenu label="Correct to" onChoose={(levelId) => (levelId ? give(levelId) : skip())} />
              <SingleClickButton onPress={skip}>Skip</SingleClickButton>
            </div>
            {/* Its room is kept, since the dialog is centred and would move under the pointer. */}
            <div className="min-h-15">
              <Likelier prediction={current.prediction} scale={scale} metric={report.metric} />
            </div>
            <p className="text-xs wrap-anywhere text-muted pointer-coarse:hidden">
              Enter accepts, and S skips.
              {keyTexts.length > 0 && ` To correct, press ${keyTexts.join(', ')}.`}
            </p>
          </div>
        </div>
      )}
      <Button size="small" variant="quiet" icon={Undo2} className="mt-3" isDisabled={!last} onPress={back}>
        <span className="truncate">
          Undo {last && `${last.kind === 'skip' ? 'skipping' : 'labelling'} ${lastName}`}
        </span>
      </Button>
    </div>
  );
}
