'use client';
import { useState, type ReactElement } from 'react';
import { commit } from '@/app/_state/edits';
import { notify } from '@/app/_state/notices';
import { useProject } from '@/app/_state/project';
import { Button } from '@/app/_ui/button';
import { download, fileName } from '@/app/_ui/download';
import { Globe } from '@/app/_ui/icons';
import { Notice } from '@/app/_ui/notice';
import { TextField } from '@/app/_ui/text-field';
import { exportSite, messageOf, type Model } from '@/lib/ordinal';
import type { Project } from '@/lib/studio';

type PublishResult = { model: Model } & ({ saved: string } | { error: string });

interface PublishProps {
  model?: Model;
  /** What the site is called until the user types another. */
  title: string;
  /** The model is the project's own, so what is typed is kept with the project. */
  own: boolean;
}

/** Turns a model into a website, in one click. */
export function Publish({ model, title, own }: PublishProps): ReactElement {
  const stored = useProject(({ project }) => (own ? project.site : undefined));
  const [typed, setTyped] = useState<Project['site']>();
  const { title: typedTitle, description = '' } = { ...stored, ...typed };
  const [busy, setBusy] = useState(false);
  const [result, setResult] = useState<PublishResult>();

  function keep(): void {
    if (!own || !typed) return;
    commit({ project: ({ site }) => ({ site: { ...site, ...typed } }) }).catch(notify);
    setTyped(undefined);
  }

  async function publish(): Promise<void> {
    if (!model) return;
    const siteTitle = typedTitle?.trim() || title;
    const saved = fileName(siteTitle, '-site.zip');
    setBusy(true);
    setResult(undefined);
    try {
      download(await exportSite(model, { title: siteTitle, description }), saved);
      setResult({ model, saved });
    } catch (error) {
      setResult({ model, error: messageOf(error) });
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
      <TextField
        label="Site title"
        maxLength={200}
        value={typedTitle ?? title}
        onChange={(text) => setTyped({ ...typed, title: text })}
        onBlur={keep}
      />
      <TextField
        label="Site description"
        multiline
        maxLength={2000}
        placeholder="What it grades, and how to take a good picture"
        value={description}
        onChange={(text) => setTyped({ ...typed, description: text })}
        onBlur={keep}
      />
      <Button icon={Globe} className="self-start" isDisabled={!model} isPending={busy} onPress={publish}>
        Download site
      </Button>
      {result &&
        result.model === model &&
        ('error' in result ? (
          <Notice tone="error" title="The site could not be made">
            {result.error}
          </Notice>
        ) : (
          <Notice tone="success" title={`${result.saved} is ready`}>
            Unpack it, and upload its files to a host such as GitHub Pages or Netlify. README.txt in it has the steps.
          </Notice>
        ))}
    </div>
  );
}
