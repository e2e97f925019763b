'use client';
import type { ReactElement } from 'react';
import type { Problem } from '@/lib/ordinal';
import { counted } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Disclosure } from '@/lib/ui/disclosure';
import { Download } from '@/lib/ui/icons';
import { downloadCsv } from './download-csv';

const SHOWN = 50;

export function ProblemList({ problems }: { problems: readonly Problem[] }): ReactElement | null {
  if (problems.length === 0) return null;
  const save = (): void =>
    downloadCsv(
      { header: ['file', 'problem'], rows: problems.map(({ file, message }) => [file, message]) },
      'problems.csv',
    );
  return (
    <Disclosure title={counted(problems.length, 'problem')} defaultExpanded={problems.length <= 3}>
      <ul aria-label="Problems" tabIndex={0} className="flex max-h-48 flex-col gap-1 overflow-y-auto text-sm">
        {problems.slice(0, SHOWN).map(({ file, message }, index) => (
          <li key={index} className="wrap-anywhere">
            {!message.includes(file) && <b className="font-semibold">{file}: </b>}
            {message}
          </li>
        ))}
      </ul>
      {problems.length > SHOWN && (
        <Button size="small" icon={Download} className="mt-2" onPress={save}>
          Save the whole list
        </Button>
      )}
    </Disclosure>
  );
}
