'use client';
import { useState, type ReactElement } from 'react';
import { attempt } from '@/app/_state/notices';
import { Button } from '@/app/_ui/button';
import { download, fileName } from '@/app/_ui/download';
import { FileInput } from '@/app/_ui/file-input';
import { Files, FolderSearch, Sheet } from '@/app/_ui/icons';
import { Select } from '@/app/_ui/select';
import { Table } from '@/app/_ui/table';
import { readSamples, type Model } from '@/lib/ordinal';
import { loadCsvExport } from '@/lib/ordinal/projects';
import { FileThumbnail } from '../import/file-thumbnail';
import { headline, intervalText } from '../predictor/wording';
import { ProblemList } from '../studio/problem-list';
import { usePaged } from '@/app/_ui/use-paged';
import { counted } from '@/app/_ui/amounts';
import { JobStatus } from './job-status';
import { predictAll, type Answers } from './predict-all';
import { useJob } from './use-job';

type Grades = Answers<{ name: string; image: Blob }>;
type Grade = Grades['answers'][number];

const BY_NAME = new Intl.Collator(undefined, { numeric: true });
const ORDERS = {
  'Highest score first': (a: Grade, b: Grade) => b.prediction.score - a.prediction.score,
  'Lowest score first': (a: Grade, b: Grade) => a.prediction.score - b.prediction.score,
  'File name': (a: Grade, b: Grade) => BY_NAME.compare(a.name, b.name),
};

function GradeTable({ grades, model, title }: { grades: Grades; model: Model; title: string }): ReactElement {
  const [order, setOrder] = useState<keyof typeof ORDERS>('Highest score first');
  const sorted = grades.answers.toSorted(ORDERS[order]);
  const { shown, more } = usePaged(sorted, 10);

  async function save(): Promise<void> {
    download((await loadCsvExport()).gradesCsv(model.scale, sorted, grades.problems), fileName(title, '-grades.csv'));
  }

  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <p className="mr-auto text-sm font-semibold">Graded {counted(sorted.length, 'picture')}</p>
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
      <ProblemList problems={grades.problems} />
      <Table
        label="Grades"
        columns={['File', 'Answer', 'Score', 'Interval']}
        rows={shown.map(({ name, image, prediction }) => [
          <span key="file" className="flex min-w-36 items-center gap-2 wrap-anywhere">
            <FileThumbnail image={image} />
            {name}
          </span>,
          <span key="answer" className="font-semibold">
            {headline(prediction, model.scale)}
            {prediction.novelty > 1 && <span className="block text-xs text-warning">unfamiliar</span>}
          </span>,
          prediction.score.toFixed(2),
          intervalText(prediction, model.scale),
        ])}
      />
      {more}
    </div>
  );
}

/** Grades files without adding them to the project. */
export function Grading({ model, title }: { model: Model; title: string }): ReactElement {
  const job = useJob<Grades>(model);

  function grade(files: File[]): void {
    job.start(async (signal, report) => {
      const read = await readSamples(files, { labels: { from: 'none' }, signal });
      const { answers, problems } = await predictAll(
        read.unlabelled,
        ({ name, image }) => model.predict(new File([image], name)),
        signal,
        (done) => report(done, read.unlabelled.length),
      );
      return { answers, problems: [...read.problems, ...problems] };
    });
  }

  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm text-muted">
        Get every picture’s level, score, interval and probabilities as a table. The pictures are not added to the
        project.
      </p>
      <div className="flex flex-wrap gap-2">
        <FileInput label="Grade a folder" icon={FolderSearch} directory onFiles={grade} />
        <FileInput label="Grade files or a zip" icon={Files} multiple onFiles={grade} />
      </div>
      <JobStatus job={job} label="Grading" stopLabel="Stop grading" />
      {job.result && <GradeTable grades={job.result} model={model} title={title} />}
    </div>
  );
}
