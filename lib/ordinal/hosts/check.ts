/** The type checker reads this once for each host, and fails if that host lacks a part of the interface. */
import * as host from '#host';
import * as store from '#host/store';
import * as worker from '#host/worker';
import type { Host, StoreHost, WorkerHost } from './host';

export const parts: [Host, WorkerHost, StoreHost] = [host, worker, store];
