import { pathToFileURL } from 'node:url';
import type * as Library from '../../lib/ordinal';

/** The library as the build wrote it for Node, with its workers. */
export const rung: typeof Library = await import(pathToFileURL('dist/node/index.js').href);
