'use client';
import type { ReactElement } from 'react';
import { SiteFrame } from './_shell/site-frame';
import { PlainButton } from '@/lib/ui/plain-button';
import { Notice } from '@/lib/ui/notice';

export default function ErrorPage({ error }: { error: Error }): ReactElement {
  return (
    <SiteFrame>
      <div className="page flex flex-col items-start gap-4">
        <h1 className="title">This page stopped</h1>
        <Notice tone="error">{error.message}</Notice>
        <PlainButton variant="primary" onClick={() => location.reload()}>
          Reload the page
        </PlainButton>
      </div>
    </SiteFrame>
  );
}
