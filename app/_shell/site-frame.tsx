import Link from 'next/link';
import type { ReactElement, ReactNode } from 'react';
import { Logo } from '@/lib/ui/logo';
import { BASE_PATH } from './base-path';
import { Navigation } from './navigation';
import { SkipLink } from './skip-link';

/** It holds the one `main`. Its content starts with an element of the class `page`, and has its own `h1`. */
export function SiteFrame({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="flex min-h-dvh flex-col">
      <header>
        <SkipLink />
        <div className="border-b border-line bg-surface">
          <div className="page flex h-15 items-center justify-between gap-2">
            <Link href="/" prefetch={false} className="flex items-center gap-2 rounded-lg">
              <Logo className="size-8" />
              <span className="font-display text-2xl font-semibold tracking-tight max-[24rem]:sr-only">Rung</span>
            </Link>
            <Navigation />
          </div>
        </div>
        <div className="ruler" />
      </header>
      <main id="main" tabIndex={-1} className="flex-1 outline-none pt-4 pb-16 sm:pt-6">
        {children}
      </main>
      <footer className="border-t border-line py-6 text-sm text-muted">
        <div className="page flex flex-wrap justify-between gap-x-6 gap-y-1">
          <p>Your pictures never leave this device.</p>
          <Link href="/bench/" prefetch={false} className="link">
            Measure this device
          </Link>
          <p>
            Open source, under the Apache 2.0 licence.{' '}
            <a href={`${BASE_PATH}/licences.txt`} className="link">
              Licences
            </a>
          </p>
        </div>
      </footer>
    </div>
  );
}
