import type { Metadata, Viewport } from 'next';
import type { ReactElement, ReactNode } from 'react';
import { BASE_PATH } from './_shell/base-path';
import { Setup } from './_shell/setup';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Rung', template: '%s · Rung' },
  description: 'Teach your browser to put pictures on an ordered scale: age, ripeness, severity, quality.',
  manifest: `${BASE_PATH}/manifest.webmanifest`,
  icons: { icon: `${BASE_PATH}/icons/icon.svg`, apple: `${BASE_PATH}/icons/maskable-512.png` },
};

export const viewport: Viewport = {
  themeColor: [
    { media: '(prefers-color-scheme: light)', color: '#ffffff' },
    { media: '(prefers-color-scheme: dark)', color: '#141f1c' },
  ],
};

/** The studio fills the window. Every other page stands in a `SiteFrame`. */
export default function Layout({ children }: { children: ReactNode }): ReactElement {
  return (
    <html lang="en">
      <body>
        {children}
        <Setup />
      </body>
    </html>
  );
}
