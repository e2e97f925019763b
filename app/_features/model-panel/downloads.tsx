'use client';
import { useState, type ReactElement } from 'react';
import { attempt, session, useProject } from '@/app/_state/studio';
import { exportSite, messageOf, type Model } from '@/lib/ordinal';
import { setAbout, type Project } from '@/lib/studio';
import { Button, IconButton } from '@/lib/ui/button';
import { download, fileName } from '@/lib/ui/download';
import { Code, Ellipsis, FileOutput, PenLine, Tag } from '@/lib/ui/icons';
import { Menu, MenuItem } from '@/lib/ui/menu';
import { Notice } from '@/lib/ui/notice';
import { ExportDialog } from './export-dialog';
import { SnippetsDialog } from './snippets-dialog';
import { TextsDialog, type Texts } from './texts-dialog';

type SiteResult = { model: Model } & ({ saved: string } | { error: string });

interface DownloadsProps {
  model?: Model;
  /** It names the files, and the site until the user types another. */
  title: string;
  /** The model is the project's own, so the site's texts are kept with the project. */
  own: boolean;
}

export function Downloads({ model, title, own }: DownloadsProps): ReactElement {
  const { site: stored, about } = useProject();
  const [unkept, setUnkept] = useState<Project['site']>();
  const { title: typedTitle, description = '' } = (own ? stored : unkept) ?? {};
  const text = { title: typedTitle?.trim() || title, description };
  const [dialog, setDialog] = useState<'about' | 'site' | 'export' | 'snippets'>();
  const [busy, setBusy] = useState(false);
  const [result, setResult] = useState<SiteResult>();

  function keepAbout([name = about?.name, note = about?.note]: Partial<Texts>): void {
    setDialog(undefined);
    session.set((contents) => setAbout(contents, { name, note }));
  }
  function keepSite([typedShort = typedTitle, typedLong = description]: Partial<Texts>): void {
    const typed = { title: typedShort, description: typedLong };
    setDialog(undefined);
    if (own) session.set(({ project }) => ({ project: { site: { ...project.site, ...typed } } }));
    else setUnkept({ ...unkept, ...typed });
  }

  async function publish(): Promise<void> {
    if (!model) return;
    const saved = fileName(text.title, '-site.zip');
    setBusy(true);
    setResult(undefined);
    try {
      download(await exportSite(model, text), saved);
      setResult({ model, saved });
    } catch (error) {
      setResult({ model, error: messageOf(error) });
    } finally {
      setBusy(false);
    }
  }

  const dismiss = (): void => setResult(undefined);
  return (
    <div className="flex shrink-0 flex-col gap-3 border-t border-line p-3">
      {result &&
        result.model === model &&
        ('error' in result ? (
          <Notice tone="error" title="The site could not be made" onDismiss={dismiss}>
            {result.error}
          </Notice>
        ) : (
          <Notice tone="success" title={`${result.saved} is ready`} onDismiss={dismiss}>
            Unpack it, and upload its files to a host such as GitHub Pages or Netlify. README.txt in it has the steps.
          </Notice>
        ))}
      <div className="flex gap-1.5">
        <Button
          className="grow px-2!"
          isDisabled={!model}
          onPress={() => void attempt(async () => model && download(await model.save(), fileName(title, '.rung')))}
        >
          Download model
        </Button>
        <Button className="grow px-2!" isDisabled={!model} isPending={busy} onPress={publish}>
          Download site
        </Button>
        <Menu
          trigger={<IconButton icon={Ellipsis} variant="secondary" label="More for this model" isDisabled={!model} />}
        >
          <MenuItem icon={Tag} isDisabled={!own} onAction={() => setDialog('about')}>
            The model’s name and note
          </MenuItem>
          <MenuItem icon={PenLine} onAction={() => setDialog('site')}>
            The site’s title and description
          </MenuItem>
          <MenuItem icon={Code} onAction={() => setDialog('snippets')}>
            Code for HTML, React, Node or Python
          </MenuItem>
          <MenuItem icon={FileOutput} onAction={() => setDialog('export')}>
            Export for ONNX or TensorFlow.js
          </MenuItem>
        </Menu>
      </div>
      {dialog === 'about' && (
        <TextsDialog
          title="The model’s name and note"
          explanation="They are saved with the model, beside the date of its run, and shown wherever it is opened."
          labels={['Model name', 'Model note']}
          placeholder="What it learned from, and what it is not for"
          texts={[model?.name ?? '', model?.note ?? '']}
          onClose={keepAbout}
        />
      )}
      {dialog === 'site' && (
        <TextsDialog
          title="The site’s title and description"
          explanation="“Download site” gives a finished page with this model, the camera and the number line, for any static host. It works offline, calls no other server, and holds none of your pictures."
          labels={['Site title', 'Site description']}
          placeholder="What it grades, and how to take a good picture"
          texts={[text.title, description]}
          onClose={keepSite}
        />
      )}
      {dialog === 'snippets' && model && (
        <SnippetsDialog model={model} file={fileName(title, '.rung')} onClose={() => setDialog(undefined)} />
      )}
      {dialog === 'export' && model && (
        <ExportDialog model={model} title={title} onClose={() => setDialog(undefined)} />
      )}
    </div>
  );
}
