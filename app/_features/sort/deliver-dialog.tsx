'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { JobStatus } from '@/app/_components/job-status';
import { ProblemList } from '@/app/_components/problem-list';
import { useJob } from '@/app/_components/use-job';
import { notify, session, useProject } from '@/app/_state/studio';
import { counted, grouped } from '@/lib/ordinal/wording';
import {
  choose,
  directionOfBest,
  inOrder,
  isUnplaced,
  keepsRating,
  levelFolders,
  starsOfLevels,
  type BestEnd,
  type Choice,
} from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { Dialog } from '@/lib/ui/dialog';
import { FileArchive, FolderDown } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { NumberField } from '@/lib/ui/number-field';
import { Select } from '@/lib/ui/select';
import type { Batch, GradedPicture } from './batch';
import { deliver, findBursts, folderPicker, type Delivered } from './deliver';
import type { CorrectedPicture } from './use-corrected';

const KINDS: { value: Choice['kind']; label: string }[] = [
  { value: 'all', label: 'All' },
  { value: 'best', label: 'The best few' },
  { value: 'from', label: 'A level and better' },
];

const ENDS: BestEnd[] = ['high', 'low'];

interface DeliverDialogProps {
  batch: Batch;
  pictures: readonly CorrectedPicture[];
  title: string;
  onClose: () => void;
}

export function DeliverDialog({ batch, pictures, title, onClose }: DeliverDialogProps): ReactElement {
  const { scale } = batch;
  const { levels } = scale;
  const [options, setOptions] = useState({
    ...{ kind: 'all' as Choice['kind'], count: Math.min(20, pictures.length), level: levels.length >> 1 },
    ...{ onePerBurst: false, folders: true, stars: false, replacesOneStar: false },
  });
  const bursts = useJob<Map<number, number>>(undefined);
  const job = useJob<Delivered>(undefined);
  const [asked, setAsked] = useState<typeof options>();
  const { kind, count, level, onePerBurst } = options;
  const best = useProject().best;
  const direction = directionOfBest(scale, best);
  const burstOf = onePerBurst ? bursts.result : undefined;
  const chosen = useMemo(
    () =>
      choose(
        inOrder(kind === 'all' ? pictures : pictures.filter(({ ownStars }) => ownStars !== -1), direction),
        { kind, count: count || 0, level },
        direction,
        burstOf && (({ key }) => burstOf.get(key)),
      ),
    [pictures, kind, count, level, direction, burstOf],
  );
  const stars = starsOfLevels(scale, best);
  const change = (fields: Partial<typeof options>): void => setOptions({ ...options, ...fields });
  const isReady = chosen.length > 0 && (!onePerBurst || burstOf !== undefined);
  // Unlike a disabled button, a pending one keeps the focus, and with it the dialog keeps its keys.
  const state = { isDisabled: !isReady, isPending: job.progress !== undefined };

  function start(into?: FileSystemDirectoryHandle): void {
    const request = {
      title,
      into,
      pictures: chosen,
      folders: options.folders ? levelFolders(levels) : undefined,
      stars: options.stars ? stars : undefined,
      replacesOneStar: options.replacesOneStar,
    };
    setAsked(options);
    job.start((signal, report) => deliver(request, signal, report));
  }
  function chooseBest(end: BestEnd): void {
    setAsked(undefined);
    session.set(() => ({ project: { best: end } }));
  }
  function wantOnePerBurst(wanted: boolean): void {
    change({ onePerBurst: wanted });
    if (!wanted) bursts.stop();
    else if (!bursts.result) bursts.start((signal, report) => findBursts(batch, signal, report));
  }
  const withOwn = (test: (stars?: number) => boolean, among: readonly GradedPicture[] = chosen): number =>
    among.filter(({ ownStars }) => test(ownStars)).length;
  const ones = options.stars ? withOwn((own) => own === 1) : 0;
  const keeping = options.stars ? withOwn((own) => keepsRating(own, options.replacesOneStar)) : 0;
  const rejected = kind === 'all' ? 0 : withOwn((own) => own === -1, pictures);
  const unplaced = pictures.filter(isUnplaced).length;
  const fates = [options.folders && 'a folder of their own', options.stars && 'no stars'].filter(Boolean).join(' and ');
  const picker = folderPicker();
  const refused = (error: unknown): void =>
    void ((error instanceof DOMException && error.name === 'AbortError') || notify(error));
  const actions = (
    <>
      {picker && (
        <Button icon={FolderDown} {...state} onPress={() => void picker({ mode: 'readwrite' }).then(start, refused)}>
          Save into a folder
        </Button>
      )}
      <Button variant="primary" icon={FileArchive} {...state} onPress={() => start()}>
        Download zip
      </Button>
    </>
  );
  const ends = [0, levels.length - 1].map((end) => `${levels[end].label} gets ${counted(stars[end], 'star')}`);

  return (
    <Dialog title="Deliver copies" actions={actions} onClose={() => job.progress || onClose()}>
      <div className="grid grid-cols-2 gap-3">
        <Select label="Which" options={KINDS} value={kind} onChange={(kind) => change({ kind })} />
        <Select
          label="The best level is"
          options={ENDS.map((end) => ({
            value: end,
            label: levels[directionOfBest(scale, end) > 0 ? levels.length - 1 : 0].label,
          }))}
          value={best}
          onChange={chooseBest}
        />
        {kind === 'best' && (
          <NumberField
            label="How many"
            minValue={1}
            step={1}
            value={count}
            onChange={(count) => change({ count })}
            onInput={({ currentTarget: { value } }) => /^[1-9]\d*$/.test(value) && change({ count: Number(value) })}
          />
        )}
        {kind === 'from' && (
          <Select
            label="From level"
            options={levels.map(({ label }, value) => ({ value, label }))}
            value={level}
            onChange={(level) => change({ level })}
          />
        )}
      </div>
      <div>
        <Checkbox
          label="One from each burst"
          description="Of near-identical pictures, only the best."
          isSelected={onePerBurst}
          onChange={wantOnePerBurst}
        />
        <Checkbox
          label="A folder for each level"
          isSelected={options.folders}
          onChange={(folders) => change({ folders })}
        />
        <Checkbox
          label="Star ratings"
          description={`For Lightroom, darktable and digiKam: ${ends.join(', and ')}. A picture that someone has rated keeps that rating.`}
          isSelected={options.stars}
          onChange={(stars) => change({ stars })}
        />
        {ones > 0 && (
          <Checkbox
            label={`Replace the single star of ${counted(ones, 'picture')}`}
            description="darktable gives one star to every photo that it imports."
            isSelected={options.replacesOneStar}
            onChange={(replacesOneStar) => change({ replacesOneStar })}
          />
        )}
      </div>
      {onePerBurst && (
        <JobStatus
          job={{ ...bursts, stop: () => wantOnePerBurst(false) }}
          label="Finding the bursts"
          stopLabel="Stop"
        />
      )}
      <JobStatus job={job} label="Copying" stopLabel="Stop copying" />
      <div role="status" className="text-sm">
        {job.result && asked === options ? (
          <Notice tone={job.result.problems.length > 0 ? 'warning' : 'success'} title={job.result.text}>
            {job.result.kept > 0 && (
              <p>{counted(job.result.kept, 'picture keeps', 'pictures keep')} a rating that Rung did not write.</p>
            )}
            <ProblemList problems={job.result.problems} />
          </Notice>
        ) : (
          !bursts.progress && (
            <p>
              <b className="font-semibold">{grouped(chosen.length)}</b> of {counted(pictures.length, 'picture')}. The
              originals stay as they are.
              {rejected > 0 && ` ${counted(rejected, 'rejected picture is', 'rejected pictures are')} left out.`}
              {unplaced > 0 &&
                ` ${counted(unplaced, 'is', 'are')} unfamiliar${kind === 'all' ? fates && `: such pictures get ${fates}` : ' and left out'}.`}
              {keeping > 0 && ` ${counted(keeping, 'has a rating', 'have ratings')} already, which will stay.`}
            </p>
          )
        )}
      </div>
    </Dialog>
  );
}
