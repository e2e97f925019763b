'use client';
import { useState, type ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { TextField } from '@/lib/ui/text-field';

export interface SiteText {
  title: string;
  description: string;
}

/** What is typed counts, however the dialog is closed. */
export function SiteDialog({
  text,
  onClose,
}: {
  text: SiteText;
  onClose: (typed: Partial<SiteText>) => void;
}): ReactElement {
  const [typed, setTyped] = useState<Partial<SiteText>>({});
  const { title, description } = { ...text, ...typed };
  const close = (): void => onClose(typed);
  return (
    <Dialog
      title="The site’s title and description"
      onClose={close}
      actions={
        <Button variant="primary" onPress={close}>
          Done
        </Button>
      }
    >
      <p className="text-sm text-muted">
        “Download site” gives a finished page with this model, the camera and the number line, for any static host. It
        works offline, calls no other server, and holds none of your pictures.
      </p>
      <TextField
        label="Site title"
        autoFocus
        maxLength={200}
        value={title}
        onChange={(next) => setTyped({ ...typed, title: next })}
      />
      <TextField
        label="Site description"
        multiline
        maxLength={2000}
        placeholder="What it grades, and how to take a good picture"
        value={description}
        onChange={(next) => setTyped({ ...typed, description: next })}
      />
    </Dialog>
  );
}
