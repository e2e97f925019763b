'use client';
import { useState, type ReactElement } from 'react';
import { nameOf, type ModelInUse } from '@/app/_state/model';
import { attempt } from '@/app/_state/notices';
import { Button } from '@/app/_ui/button';
import { download, fileName } from '@/app/_ui/download';
import { FileInput } from '@/app/_ui/file-input';
import { Files, FolderSearch, Sheet } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import { Select } from '@/app/_ui/select';
import { Table } from '@/app/_ui/table';
import { readSamples } from '@/lib/ordinal';
import { loadCsvExport, predictAll, type Answers } from '@/lib/studio';
import { counted, directionOf, estimateText, grouped, headline, intervalText } from '@/lib/ordinal/wording';
import { FileThumbnail } from '../import/file-thumbnail';
import { ProblemList } from '../studio/problem-list';
import { usePaged } from '@/app/_ui/use-paged';
import { JobStatus } from './job-status';
import { useJob } from './use-job';

type Grades = Answers<{ name: string; image: Blob }> & { by: ModelInUse };
type Grade = Grades['answers'][number];

const BY_NAME = new Intl.Collator(undefined, { numeric: true });
const ORDERS = {
  'Highest score first': (a: Grade, b: Grade, direction: number) =>
    direction * (b.prediction.score - a.prediction.score),
  'Lowest score first': (a: Grade, b: Grade, direction: number) =>
    direction * (a.prediction.score - b.prediction.score),
  'File name': (a: Grade, b: Grade) => BY_NAME.compare(a.name, b.name),
};

/** A run's model is loaded anew each time that it is put in use. */
function isSame(a: ModelInUse, b?: ModelInUse): boolean {
  return a.origin.kind === 'run' && b?.origin.kind === 'run'
    ? a.origin.run.id === b.origin.run.id
    : a.model === b?.model;
}

function GradeTable({ grades, current, title }: { grades: Grades; current?: ModelInUse; title: string }): ReactElement {
  const { by, left } = grades;
  const { scale } = by.model;
  const [order, setOrder] = useState<keyof typeof ORDERS>('Highest score first');
  const direction = directionOf(scale);
  const sorted = grades.answers.toSorted((a, b) => ORDERS[order](a, b, direction));
  const { shown, more } = usePaged(sorted, 10);

  async function save(): Promise<void> {
    const unreached = left.map(({ name }) => ({ file: name, message: 'Not graded: the grading was stopped.' }));
    const csv = (await loadCsvExport()).gradesCsv(scale, sorted, [...grades.problems, ...unreached]);
    download(csv, fileName(title, left.length > 0 ? '-grades-partial.csv' : '-grades.csv'));
  }

  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <p className="mr-auto text-sm font-semibold">
          Graded {left.length > 0 && `${grouped(sorted.length)} of `}
          {counted(sorted.length + (left.length > 0 ? left.length + grades.problems.length : 0), 'picture')}
        </p>
        <Select
          label="Sort by"
          hideLabel
          options={(Object.keys(ORDERS) as (typeof order)[]).map((value) => ({ value, label: value }))}
          value={order}
          onChange={setOrder}
        />
        <Button icon={Sheet} onPress={() => void attempt(save)}>
          Download CSV
        </Button>
      </div>
      {left.length > 0 && (
        <Notice tone="warning" title="The grading was stopped">
          {counted(left.length, 'picture was', 'pictures were')} not reached. The CSV lists them with no grade.
        </Notice>
      )}
      {!isSame(by, current) && (
        <Notice>These grades are from {nameOf(by.origin)}. Grade the pictures again for those of another model.</Notice>
      )}
      <ProblemList problems={grades.problems} />
      <Table
        label="Grades"
        columns={['File', 'Answer', scale.unit && shown[0]?.prediction.estimate ? 'Level' : 'On the scale', 'Interval']}
        rows={shown.map(({ name, image, prediction }) => [
          <span key="file" className="flex min-w-36 items-center gap-2 wrap-anywhere">
            <FileThumbnail image={image} />
            {name}
          </span>,
          <span key="answer" className="font-semibold">
            {headline(prediction, scale)}
            {prediction.novelty > 1 && <span className="block text-xs text-warning">unfamiliar</span>}
          </span>,
          scale.unit && prediction.estimate ? prediction.label : estimateText(prediction, scale),
          intervalText(prediction, scale),
        ])}
      />
      {more}
    </div>
  );
}

/** Grades files without adding them to the project. The table stays when another model takes over. */
export function Grading({ current, title }: { current?: ModelInUse; title: string }): ReactElement {
  const job = useJob<Grades>(current?.model, true);

  function grade(files: File[]): void {
    if (!current) return;
    job.start(async (signal, report) => {
      const read = await readSamples(files, { labels: { from: 'none' }, signal });
      const { problems, ...graded } = await predictAll(current.model, read.unlabelled, { signal }, report);
      return { ...graded, by: current, problems: [...read.problems, ...problems] };
    });
  }

  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm text-muted">
        Get every picture’s level, interval and probabilities as a table. The pictures are not added to the project.
      </p>
      <div className="flex flex-wrap gap-2">
        <FileInput label="Grade a folder" icon={FolderSearch} directory isDisabled={!current} onFiles={grade} />
        <FileInput label="Grade files or a zip" icon={Files} multiple isDisabled={!current} onFiles={grade} />
      </div>
      <JobStatus job={job} label="Grading" stopLabel="Stop grading" />
      {job.result && <GradeTable grades={job.result} current={current} title={title} />}
    </div>
  );
}
