'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { edit } from '@/app/_state/edits';
import { Button } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { RadioCards } from '@/app/_ui/radio-cards';
import { TextField } from '@/app/_ui/text-field';
import { pathParts, setOnPictures, subjectsFromPaths, type ProjectPicture } from '@/lib/studio';
import { counted } from '@/lib/ordinal/wording';

interface SubjectDialogProps {
  pictures: readonly ProjectPicture[];
  onClose: () => void;
}

export function SubjectDialog({ pictures, onClose }: SubjectDialogProps): ReactElement {
  const [choice, setChoice] = useState('typed');
  const [typed, setTyped] = useState('');
  const parts = useMemo(() => pathParts(pictures[0].name).slice(0, 12), [pictures]);
  const change = useMemo(() => {
    if (choice !== 'typed') return subjectsFromPaths(pictures, parts[Number(choice)]);
    const ids = pictures.map(({ id }) => id);
    return setOnPictures(ids, { subject: typed.trim() || undefined });
  }, [pictures, parts, choice, typed]);
  const subjects = new Set([...(change.pictures?.values() ?? [])].flatMap(({ subject }) => subject ?? []));

  function apply(): void {
    edit('setting subjects', change);
    onClose();
  }

  return (
    <Dialog
      title={`Subject of ${counted(pictures.length, 'picture')}`}
      onClose={onClose}
      actions={
        <Button variant="primary" onPress={apply}>
          {subjects.size === 0 ? 'Clear their subjects' : `Set ${counted(subjects.size, 'subject')}`}
        </Button>
      }
    >
      <p className="text-sm text-muted">
        A subject is one patient, one fruit, one plant. Its pictures are kept together when the model is judged, so that
        the figures hold for subjects that it has never seen.
      </p>
      <RadioCards
        label={`Which part of ${pictures[0].name} names the subject?`}
        className="wrap-anywhere"
        value={choice}
        onChange={setChoice}
        options={[
          ...parts.map(({ kind, text, index }, at) => ({
            value: String(at),
            label: text,
            description: kind === 'folder' ? 'A folder' : `Part ${index + 1} of the file name`,
          })),
          { value: 'typed', label: 'None', description: 'They all show one subject' },
        ]}
      />
      {choice === 'typed' && <TextField label="Subject" value={typed} onChange={setTyped} />}
    </Dialog>
  );
}
