'use client';
import { useState, type ReactElement } from 'react';
import { BASE_PATH } from '@/app/_shell/base-path';
import type { Model } from '@/lib/ordinal';
import { snippetsFor, type Snippet } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { Check, Copy } from '@/lib/ui/icons';
import { Tabs } from '@/lib/ui/tabs';

function SnippetView({ setUp, code }: Snippet): ReactElement {
  const [copied, setCopied] = useState<boolean>();
  const copy = async (text: string): Promise<void> => navigator.clipboard.writeText(text);
  return (
    <div className="flex flex-col items-start gap-3 text-sm">
      <p className="wrap-anywhere text-muted">{setUp}</p>
      {code && (
        <>
          <pre tabIndex={0} className="w-full overflow-x-auto rounded-xl bg-sunken p-4 text-xs">
            <code>{code}</code>
          </pre>
          <Button
            icon={copied ? Check : Copy}
            onPress={() =>
              void copy(code).then(
                () => setCopied(true),
                () => setCopied(false),
              )
            }
          >
            {copied ? 'Copied' : 'Copy'}
          </Button>
          {copied === false && <p role="alert">The browser refused to copy. Select the code, and copy it by hand.</p>}
        </>
      )}
    </div>
  );
}

interface SnippetsDialogProps {
  model: Model;
  /** The name that "Download model" gives. */
  file: string;
  onClose: () => void;
}

export function SnippetsDialog({ model, file, onClose }: SnippetsDialogProps): ReactElement {
  const [language, setLanguage] = useState<string>();
  const tabs = snippetsFor(model, file).map((snippet) => ({
    id: snippet.language,
    title: snippet.language,
    content: <SnippetView {...snippet} />,
  }));
  return (
    <Dialog title="Use it in your own code" wide onClose={onClose}>
      <Tabs label="Language" tabs={tabs} chosen={language} onChoose={setLanguage} />
      <p className="text-sm text-muted">
        The manual has more on{' '}
        <a className="link" href={`${BASE_PATH}/manual/embedding/`} target="_blank">
          embedding
        </a>
        , and on{' '}
        <a className="link" href={`${BASE_PATH}/manual/publishing/#the-package`} target="_blank">
          installing the package
        </a>
        .
      </p>
    </Dialog>
  );
}
