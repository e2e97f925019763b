'use client';
import { useState, type ReactElement } from 'react';
import { download, fileName } from '@/lib/ui/download';
import { Download } from '@/lib/ui/icons';
import { PlainButton } from '@/lib/ui/plain-button';
import type { Model } from '@/lib/ordinal';
import type { GradeRow } from '@/lib/ordinal/csv';
import { useSay, type SayWord } from '../words';
import { UNANSWERED } from './picture-result';
import type { BatchResult } from './use-picture-results';

/** What was read in a picture, or at so many `seconds` of a video. */
export interface Reading {
  file: string;
  seconds?: number;
  result: BatchResult;
}

function rowsOf({ result, ...where }: Reading, say: SayWord): GradeRow[] {
  if (result.kind === 'predicted')
    return result.predictions.map((each) => ({ ...where, ...each, face: each.id, object: each.id }));
  return [{ ...where, problem: 'message' in result ? result.message : say(UNANSWERED[result.kind]) }];
}

interface SaveCsvProps {
  model: Model;
  /** For the file's name. */
  title: string;
  readings: () => Reading[];
}

/** Saves the columns of `rung grade`, with a row for each face or object. */
export function SaveCsv({ model, title, readings }: SaveCsvProps): ReactElement {
  const say = useSay();
  const [failed, setFailed] = useState(false);

  async function save(): Promise<void> {
    const rows = readings().flatMap((reading) => rowsOf(reading, say));
    const csv = await import('@/lib/ordinal/csv').catch(() => undefined);
    setFailed(!csv);
    if (!csv) return;
    const { header, row } = csv.gradeCsvWriter(model.scale, {
      boxes: model.faces ? 'face' : model.objects ? 'object' : undefined,
      rule: model.savedRule !== undefined,
      timed: rows.some(({ seconds }) => seconds !== undefined),
    });
    download(new Blob([header, ...rows.map(row)], { type: 'text/csv' }), fileName(title, '.csv'));
  }
  return (
    <div className="flex flex-wrap items-center gap-2">
      <PlainButton size="small" icon={Download} onClick={() => void save()}>
        {say('saveCsv')}
      </PlainButton>
      {failed && (
        <p role="alert" className="text-sm text-danger">
          {say('notSaved')}
        </p>
      )}
    </div>
  );
}
