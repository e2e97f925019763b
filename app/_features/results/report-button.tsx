'use client';
import { useState, type ReactElement } from 'react';
import { attempt } from '@/app/_state/notices';
import { keptPictures, useProject } from '@/app/_state/project';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { Dialog } from '@/lib/ui/dialog';
import { download, fileName } from '@/lib/ui/download';
import { Download, FileText } from '@/lib/ui/icons';
import { loadReport, readThumbnail, type Results } from '@/lib/studio';

function ReportDialog({ results, onClose }: { results: Results; onClose: () => void }): ReactElement {
  const [withPictures, setWithPictures] = useState(false);
  const [busy, setBusy] = useState(false);

  async function save(): Promise<void> {
    setBusy(true);
    await attempt(async () => {
      const { name } = useProject.getState().project;
      const { runReport } = await loadReport();
      const report = await runReport(name, results, keptPictures(), withPictures ? readThumbnail : undefined);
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
        groups, the limits and the settings.
      </p>
      <Checkbox
        label="Include pictures"
        description="Thumbnails of the worst errors, with their file names. Whoever gets the report can see them."
        isSelected={withPictures}
        onChange={setWithPictures}
      />
    </Dialog>
  );
}

export function ReportButton({ results }: { results: Results }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="small" icon={FileText} onPress={() => setOpen(true)}>
        Report
      </Button>
      {open && <ReportDialog results={results} onClose={() => setOpen(false)} />}
    </>
  );
}
