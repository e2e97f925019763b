'use client';
import { useState, type ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { TextField } from '@/lib/ui/text-field';

/** A short text and a long one. */
export type Texts = [short: string, long: string];

interface TextsDialogProps {
  title: string;
  explanation: string;
  labels: Texts;
  /** For the long one. */
  placeholder: string;
  texts: Texts;
  /** It gets only those that were changed. */
  onClose: (typed: Partial<Texts>) => void;
}

/** What is typed counts, however the dialog is closed. */
export function TextsDialog({
  title,
  explanation,
  labels,
  placeholder,
  texts,
  onClose,
}: TextsDialogProps): ReactElement {
  const [short, setShort] = useState<string>();
  const [long, setLong] = useState<string>();
  const close = (): void => onClose([short, long]);
  return (
    <Dialog
      title={title}
      onClose={close}
      actions={
        <Button variant="primary" onPress={close}>
          Done
        </Button>
      }
    >
      <p className="text-sm text-muted">{explanation}</p>
      <TextField label={labels[0]} autoFocus maxLength={200} value={short ?? texts[0]} onChange={setShort} />
      <TextField
        label={labels[1]}
        multiline
        maxLength={2000}
        placeholder={placeholder}
        value={long ?? texts[1]}
        onChange={setLong}
      />
    </Dialog>
  );
}
