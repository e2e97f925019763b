'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { attempt, session, useItems } from '@/app/_state/studio';
import { groupColumns } from '@/lib/ordinal/wording';
import { joinScores, loadFormats, loadReport, outOfSampleOf, readThumbnail, type Results } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { Dialog } from '@/lib/ui/dialog';
import { download, fileName } from '@/lib/ui/download';
import { Download, FileText, Sheet } from '@/lib/ui/icons';

function ReportDialog({ results, onClose }: { results: Results; onClose: () => void }): ReactElement {
  const [withPictures, setWithPictures] = useState(false);
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const pictures = useItems();
  const columns = useMemo(() => groupColumns(joinScores(results, pictures).validation), [results, pictures]);
  const choose = (column: string, wanted: boolean): void =>
    setChosen(new Set(columns.filter((each) => (each === column ? wanted : chosen.has(each)))));
  const [busy, setBusy] = useState(false);

  async function save(): Promise<void> {
    setBusy(true);
    await attempt(async () => {
      const { name } = session.contents.project;
      const { runReport } = await loadReport();
      const report = await runReport(results, session.contents, {
        groupBy: columns.filter((column) => chosen.has(column)),
        thumbnail: withPictures ? readThumbnail : undefined,
      });
      download(report, fileName(name, `-run-${results.run.number}-report${withPictures ? '-with-pictures' : ''}.html`));
      onClose();
    });
    setBusy(false);
  }

  return (
    <Dialog
      title={`A report on run ${results.run.number}`}
      onClose={onClose}
      actions={
        <Button variant="primary" icon={Download} isPending={busy} onPress={save}>
          Download report
        </Button>
      }
    >
      <p className="text-sm text-muted">
        One HTML file to hand to a colleague, or to print: the data’s counts, the method, the figures and plots, the
        limits and the settings. It says nothing about single pictures or people, unless you add that here.
      </p>
      <Checkbox
        label="Include pictures"
        description="Thumbnails of the worst errors, with their file names. Whoever gets the report can see them."
        isSelected={withPictures}
        onChange={setWithPictures}
      />
      {columns.length > 0 && (
        <fieldset className="min-w-0">
          <legend className="text-sm font-semibold">Show the error by these columns, with their values</legend>
          {columns.map((column) => (
            <Checkbox
              key={column}
              label={column}
              isSelected={chosen.has(column)}
              onChange={(wanted) => choose(column, wanted)}
            />
          ))}
        </fieldset>
      )}
    </Dialog>
  );
}

export function ReportButton({ results }: { results: Results }): ReactElement {
  const [open, setOpen] = useState(false);
  const items = useItems();
  async function saveAnswers(): Promise<void> {
    const { scale, number } = results.run;
    const csv = (await loadFormats()).outOfSampleCsv(scale, outOfSampleOf(results, items));
    download(csv, fileName(session.contents.project.name, `-run-${number}-predictions.csv`));
  }
  return (
    <div className="flex shrink-0 gap-1.5">
      <Button
        size="small"
        icon={Sheet}
        aria-label="Download the out-of-sample predictions"
        onPress={() => void attempt(saveAnswers)}
      >
        CSV
      </Button>
      <Button size="small" icon={FileText} onPress={() => setOpen(true)}>
        Report
      </Button>
      {open && <ReportDialog results={results} onClose={() => setOpen(false)} />}
    </div>
  );
}
