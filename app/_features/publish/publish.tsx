'use client';
import { useState, type ReactElement } from 'react';
import { Button } from '@/app/_ui/button';
import { download, fileName } from '@/app/_ui/download';
import { Globe } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import { TextField } from '@/app/_ui/text-field';
import { exportSite, messageOf, type Model } from '@/lib/ordinal';

type Outcome = { model: Model } & ({ saved: string } | { error: string });

/** Turns a model into a website, in one click. `title` is what the site is called until the user types another. */
export function Publish({ model, title }: { model: Model; title: string }): ReactElement {
  const [typedTitle, setTypedTitle] = useState<string>();
  const [description, setDescription] = useState('');
  const [busy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<Outcome>();

  async function publish(): Promise<void> {
    const siteTitle = typedTitle?.trim() || title;
    const saved = fileName(siteTitle, '-site.zip');
    setBusy(true);
    setOutcome(undefined);
    try {
      download(await exportSite(model, { title: siteTitle, description }), saved);
      setOutcome({ model, saved });
    } catch (error) {
      setOutcome({ model, error: messageOf(error) });
    } finally {
      setBusy(false);
    }
  }

  return (
    <div className="flex flex-col gap-3">
      <p className="text-sm text-muted">
        A finished page with this model, the camera and the number line, for any static host. It works offline, calls no
        other server, and holds none of your pictures.
      </p>
      <TextField label="Site title" maxLength={200} value={typedTitle ?? title} onChange={setTypedTitle} />
      <TextField
        label="Site description"
        multiline
        maxLength={2000}
        placeholder="What it grades, and how to take a good picture"
        value={description}
        onChange={setDescription}
      />
      <Button icon={Globe} className="self-start" isPending={busy} onPress={publish}>
        Download site
      </Button>
      {outcome?.model === model &&
        ('error' in outcome ? (
          <Notice tone="error" title="The site could not be made">
            {outcome.error}
          </Notice>
        ) : (
          <Notice tone="success" title={`${outcome.saved} is ready`}>
            Unpack it, and upload its files to a host such as GitHub Pages or Netlify. README.txt in it has the steps.
          </Notice>
        ))}
    </div>
  );
}
