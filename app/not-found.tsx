import Link from 'next/link';
import type { ReactElement } from 'react';
import { SiteFrame } from './_shell/site-frame';
import { buttonStyle } from '@/lib/ui/button-style';

export default function NotFound(): ReactElement {
  return (
    <SiteFrame>
      <div className="page flex flex-col items-start gap-4">
        <h1 className="title">There is no page here</h1>
        <p className="text-muted">The address may be mistyped, or the page may have moved.</p>
        <Link href="/" prefetch={false} className={buttonStyle({ variant: 'primary' })}>
          Go to the front page
        </Link>
      </div>
    </SiteFrame>
  );
}
