'use client';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactElement } from 'react';

const PAGES = [
  { href: '/', label: 'Age' },
  { href: '/train/', label: 'Train' },
  { href: '/how-it-works/', label: 'How it works' },
];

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
          className="rounded-lg px-2.5 py-2 text-sm font-semibold whitespace-nowrap text-muted transition-colors hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent sm:px-3.5"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
