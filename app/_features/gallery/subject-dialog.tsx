'use client';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { picturesText } from '@/app/_state/actions';
import { session } from '@/app/_state/studio';
import { counted } from '@/lib/ordinal/wording';
import { pathParts, setOnItems, subjectsFromPaths, subjectsOf, type Change, type LabelledItem } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { RadioCards } from '@/lib/ui/radio-cards';
import { TextField } from '@/lib/ui/text-field';
import { reveal } from './selection';

interface SubjectDialogProps {
  pictures: readonly LabelledItem[];
  /** Runs an action on the selection. */
  act: (action: (ids: number[]) => void) => void;
  onClose: () => void;
}

function presentText(pictures: readonly LabelledItem[], subjects: readonly string[]): string {
  if (subjects.length === 0) return 'No subject is set.';
  const without = pictures.filter(({ subject }) => !subject).length;
  const named = subjects.slice(0, 5).join(', ') + (subjects.length > 5 ? ` and ${subjects.length - 5} more` : '');
  return `Now: ${named}.${without > 0 ? ` ${counted(without, 'picture has', 'pictures have')} none.` : ''}`;
}

export function SubjectDialog({ pictures, act, onClose }: SubjectDialogProps): ReactElement {
  const present = useMemo(() => subjectsOf(pictures), [pictures]);
  const [choice, setChoice] = useState('typed');
  const [typed, setTyped] = useState(present.length === 1 ? present[0] : '');
  const parts = useMemo(() => pathParts(pictures[0].name).slice(0, 12), [pictures]);
  const ids = pictures.map(({ id }) => id);
  const change =
    choice === 'typed'
      ? setOnItems(ids, { subject: typed.trim() || undefined })
      : subjectsFromPaths(pictures, parts[Number(choice)]);
  const subjects = new Set([...(change.items?.values() ?? [])].flatMap(({ subject }) => subject ?? []));

  // The grid cannot take the focus until the dialog has gone.
  useEffect(() => reveal, []);

  function apply(verb: string, made: Change): void {
    onClose();
    act(() => session.edit(`${verb} the subject of ${picturesText(ids)}`, () => made, ids));
  }

  return (
    <Dialog
      title={`Subject of ${counted(pictures.length, 'picture')}`}
      onClose={onClose}
      actions={
        <>
          {present.length > 0 && (
            <Button variant="quiet" onPress={() => apply('clearing', setOnItems(ids, { subject: undefined }))}>
              Clear the subject
            </Button>
          )}
          <Button type="submit" form="subject" variant="primary" isDisabled={subjects.size === 0}>
            {subjects.size > 1 ? `Set ${counted(subjects.size, 'subject')}` : 'Set the subject'}
          </Button>
        </>
      }
    >
      <p className="text-sm text-muted">
        A subject is one patient, one fruit, one plant. Its pictures are kept together when the model is validated, so
        that the figures hold for subjects that it has never seen.
      </p>
      <form
        id="subject"
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (subjects.size > 0) apply('setting', change);
        }}
      >
        <TextField
          label="Subject"
          description={presentText(pictures, present)}
          autoFocus
          value={choice === 'typed' ? typed : ''}
          onFocus={(event) => event.target.select()}
          onChange={(text) => {
            setTyped(text);
            setChoice('typed');
          }}
        />
        <RadioCards
          label={`Or take it from each picture’s path, as in ${pictures[0].name}`}
          className="wrap-anywhere"
          value={choice}
          onChange={setChoice}
          options={[
            { value: 'typed', label: 'No', description: 'They all show the subject above' },
            ...parts.map(({ kind, text, index }, at) => ({
              value: String(at),
              label: text,
              description: kind === 'folder' ? 'A folder' : `Part ${index + 1} of the file name`,
            })),
          ]}
        />
      </form>
    </Dialog>
  );
}
