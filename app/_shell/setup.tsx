'use client';
import type { ReactElement } from 'react';
import { useOffline } from './offline/offline-status';
import type { Saved } from './offline/registration';
import { UpdateNotice } from './offline/update-notice';
import { configure } from '@/lib/ordinal';
import { BASE_PATH } from './base-path';

// As the module loads, so that it comes before any page's first effect.
configure({ assets: `${BASE_PATH}/` });

function onSaved(saved: Saved): void {
  useOffline.setState({ saved });
}

/** What every page needs done in the browser. Only a built site has a service worker. */
export function Setup(): ReactElement | null {
  return process.env.NODE_ENV === 'production' ? <UpdateNotice url={`${BASE_PATH}/sw.js`} onSaved={onSaved} /> : null;
}
