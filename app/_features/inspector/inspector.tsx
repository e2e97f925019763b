'use client';
import { useCallback, useMemo, useState, type ReactElement } from 'react';
import { ScaleNotice } from '@/app/_components/scale-notice';
import { useDialogs } from '@/app/_state/dialogs';
import { useItems, useResults, useRunModel } from '@/app/_state/studio';
import { NumberLine } from '@/lib/embed';
import type { Model } from '@/lib/ordinal';
import { headline, placeText } from '@/lib/ordinal/wording';
import {
  sourceOf,
  answersOf,
  predictStored,
  fileOf,
  readPreview,
  unusedValueOf,
  type LabelledItem,
  type Run,
} from '@/lib/studio';
import { BlobImage } from '@/lib/ui/blob-image';
import { Checkbox } from '@/lib/ui/checkbox';
import { Dialog } from '@/lib/ui/dialog';
import { Notice } from '@/lib/ui/notice';
import { Stage } from '@/lib/ui/stage';
import { useLoaded } from '@/lib/ui/use-loaded';
import { DOWN, HeatOverlay, UP } from './heat-overlay';
import { LabelAndBrowse } from './label-and-browse';

function Facts({ picture }: { picture: LabelledItem }): ReactElement {
  const results = useResults();
  const score = useMemo(() => results && answersOf(results, []).byItem, [results])?.get(picture.id)?.score;
  const unused = unusedValueOf(picture);
  const facts = {
    Number:
      picture.label?.value ??
      (unused === undefined ? undefined : `${unused}, not used while it lies outside the label`),
    Subject: picture.subject,
    Set: picture.split,
    'Placed by a model that had not seen it':
      results && score !== undefined ? placeText(score, results.run.scale) : undefined,
  };
  return (
    <dl className="text-sm">
      {[...Object.entries(facts), ...Object.entries(picture.columns ?? {})].map(
        ([term, value], row) =>
          value !== undefined && (
            <div key={row} className="flex justify-between gap-4 border-t border-line py-2">
              <dt className="text-muted">{term}</dt>
              <dd className="text-right font-semibold wrap-anywhere tabular-nums">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Swatch({ colour, children }: { colour: number[]; children: string }): ReactElement {
  return (
    <li className="flex items-center gap-2">
      <span className="size-3 shrink-0 rounded-sm" style={{ background: `rgb(${colour.join(' ')})` }} />
      {children}
    </li>
  );
}

/** What the run's model answers now. Unlike the out-of-sample score, it may have learnt from this very picture. */
function CurrentAnswer({ model, run, picture }: { model: Model; run: Run; picture: LabelledItem }): ReactElement {
  const { value, failure } = useLoaded(useCallback(() => predictStored(model, run, picture), [model, run, picture]));
  return (
    <div className="flex flex-col gap-1 text-sm">
      <p>
        {failure ?? `Run ${run.number}, which may have learned from it, answers`}{' '}
        <b>{value && headline(value, model.scale)}</b>
      </p>
      <NumberLine scale={model.scale} prediction={value} />
    </div>
  );
}

function Details({ picture }: { picture: LabelledItem }): ReactElement {
  const model = useRunModel();
  const run = useResults()?.run;
  const cropped = picture.region !== undefined || run?.settings.cropped;
  const [explaining, setExplaining] = useState(false);
  const source = sourceOf(picture);
  const preview = useLoaded(useCallback(() => readPreview(source), [source]));
  const { value: heat, failure } = useLoaded(
    useCallback(
      async () => (explaining ? model?.explain(await fileOf(source), { cropped }) : undefined),
      [model, source, explaining, cropped],
    ),
  );
  return (
    <Dialog wide title={picture.name} onClose={() => useDialogs.setState({ inspected: undefined })}>
      <div className="grid grid-cols-1 gap-5 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <Stage size={preview.value} caption={preview.failure}>
          {preview.value && <BlobImage blob={preview.value.blob} alt={picture.name} className="size-full" />}
          {preview.value && heat && <HeatOverlay heat={heat} />}
        </Stage>
        <div className="flex flex-col gap-4">
          <LabelAndBrowse picture={picture} />
          <Facts picture={picture} />
          <Checkbox
            label="Show what moved the score"
            description={model ? undefined : 'This needs one of this project’s runs to be in use.'}
            isDisabled={!model}
            isSelected={explaining}
            onChange={setExplaining}
          />
          {heat && model && (
            <ul className="flex flex-col gap-1 text-sm wrap-anywhere">
              <Swatch colour={UP}>{`Toward ${model.scale.levels.at(-1)?.label}`}</Swatch>
              <Swatch colour={DOWN}>{`Toward ${model.scale.levels[0].label}`}</Swatch>
            </ul>
          )}
          {failure && <Notice tone="error">{failure}</Notice>}
          {model && run && <CurrentAnswer model={model} run={run} picture={picture} />}
          <ScaleNotice />
        </div>
      </div>
    </Dialog>
  );
}

/** One picture, large, with its label and its heat map. */
export function Inspector(): ReactElement | null {
  const id = useDialogs(({ inspected }) => inspected?.id);
  const pictures = useItems();
  const picture = id === undefined ? undefined : pictures.find((each) => each.id === id);
  return picture ? <Details picture={picture} /> : null;
}
