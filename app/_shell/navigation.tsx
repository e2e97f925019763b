'use client';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactElement } from 'react';
import { BASE_PATH } from './base-path';

const PAGES = [
  { href: '/', label: 'Age' },
  { href: '/train/', label: 'Train' },
  { href: '/how-it-works/', label: 'How it works' },
];

const LINK =
  'rounded-lg px-1.5 py-2 text-sm font-semibold whitespace-nowrap text-muted transition-colors hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent sm:px-3.5';

export function Navigation(): ReactElement {
  const path = usePathname().replace(/\/?$/, '/');
  return (
    <nav aria-label="Main" className="flex sm:gap-1">
      {PAGES.map(({ href, label }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={href === path ? 'page' : undefined}
          className={LINK}
        >
          {label}
        </Link>
      ))}
      <a href={`${BASE_PATH}/manual/`} aria-current={path.startsWith('/manual/') ? 'page' : undefined} className={LINK}>
        Manual
      </a>
    </nav>
  );
}
