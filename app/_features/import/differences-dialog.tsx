'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { ProblemList } from '@/app/_components/problem-list';
import { Thumbnail } from '@/app/_components/thumbnail';
import { effectOf, faultsOf, newLevelsText } from '@/app/_state/import-text';
import { useImport, type Asked } from '@/app/_state/imports';
import { useContents } from '@/app/_state/studio';
import { counted } from '@/lib/ordinal/wording';
import { sourceOf, itemsOf, ratersOf, type DifferenceQuestion, type Handling } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { Dialog } from '@/lib/ui/dialog';
import { Notice } from '@/lib/ui/notice';
import { Table } from '@/lib/ui/table';
import { TextField } from '@/lib/ui/text-field';
import { usePaged } from '@/lib/ui/use-paged';

const PAGE = 50;
/** Each takes a dry run. */
const MOST_COMPARED = 8;

function Differences({ question: { alone, preview }, finish }: Asked<DifferenceQuestion, Handling>): ReactElement {
  const [skipEmpty, setSkipEmpty] = useState(false);
  const [rater, setRater] = useState<string>();
  const contents = useContents();
  const name = rater?.trim();
  const handling = useMemo(() => ({ overwrite: true, skipEmpty, rater: name }), [skipEmpty, name]);
  const plain = useMemo(() => preview(contents, { overwrite: true }).differences, [preview, contents]);
  const brought = useMemo(() => preview(contents, handling), [preview, contents, handling]);
  const { differences, newLabels } = brought;
  const raters = useMemo(() => ratersOf(itemsOf(contents)), [contents]);
  const sameRater = useMemo(
    () =>
      raters
        .slice(0, MOST_COMPARED)
        .find((each) => !preview(contents, { overwrite: true, rater: each }).change.items?.size),
    [raters, preview, contents],
  );
  const { shown, more } = usePaged(differences, PAGE);
  const warning = contents.project.levels.length > 0 && newLevelsText(newLabels);
  const words = alone
    ? {
        title: `${alone.name} ${effectOf(brought)}`,
        text: [alone.parsed.source, 'Pictures that it does not name keep their labels.', ...alone.parsed.notes].join(
          ' ',
        ),
        source: 'After',
        accept: 'Apply the changes',
        decline: 'Cancel',
      }
    : {
        title: counted(plain.length, 'label differs', 'labels differ'),
        text: 'These pictures are in the project already, and the files say something else of them. Which should stay?',
        source: 'In the files',
        accept: 'Take the new labels',
        decline: 'Keep the project’s labels',
      };
  const rows = shown.map(({ item, from, to }) => [
    <span key="file" className="flex items-center gap-2 wrap-anywhere">
      <Thumbnail of={sourceOf(item)} className="size-10 shrink-0 rounded-md object-cover" />
      {item.name}
    </span>,
    from,
    to,
  ]);
  return (
    <Dialog
      title={words.title}
      onClose={() => finish()}
      actions={
        <>
          <Button autoFocus onPress={() => finish()}>
            {words.decline}
          </Button>
          <Button variant="primary" isDisabled={name === ''} onPress={() => finish(handling)}>
            {rater === undefined ? words.accept : 'Add these ratings'}
          </Button>
        </>
      }
    >
      <p className="text-sm wrap-anywhere">{words.text}</p>
      {warning && <Notice tone="warning">{warning}</Notice>}
      {sameRater && <Notice tone="warning">These ratings are in the project already, as those of {sameRater}.</Notice>}
      {alone && <ProblemList problems={faultsOf(alone.parsed)} />}
      {plain.some(({ replacesUnnamed }) => replacesUnnamed) && (
        <Checkbox
          label="These are another rater’s"
          description="Both ratings are kept. The label is their median, and Raters lists where they differ."
          isSelected={rater !== undefined}
          onChange={(is) => setRater(is ? (sameRater ?? `Rater ${raters.length + 2}`) : undefined)}
        />
      )}
      {rater !== undefined && <TextField label="Their name" maxLength={60} value={rater} onChange={setRater} />}
      {rater === undefined && plain.some(({ empties }) => empties) && (
        <Checkbox label="Empty cells take nothing away" isSelected={skipEmpty} onChange={setSkipEmpty} />
      )}
      <div className="flex shrink-0 flex-col gap-3">
        <Table
          label="Labels that differ"
          columns={['Picture', 'In the project', rater === undefined ? words.source : 'After']}
          rows={rows}
        />
        {more}
      </div>
    </Dialog>
  );
}

/** What an import would overwrite, which waits for the user's word. It shows the import's dry run. */
export function DifferencesDialog(): ReactElement | null {
  const differences = useImport((state) => state.differences);
  return differences ? <Differences {...differences} /> : null;
}
