'use client';
import { configure } from '@/lib/ordinal';
import { BASE_PATH } from './base-path';

// As the module loads, so that it comes before any page's first effect.
configure({ assets: `${BASE_PATH}/` });

/** What every page needs done in the browser. */
export function Setup(): null {
  return null;
}
