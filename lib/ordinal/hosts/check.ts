/** The type checker reads this once for each host, and fails if that host lacks a part of the interface. */
import * as host from '#host';
import * as device from '#host/device';
import * as store from '#host/store';
import * as worker from '#host/worker';
import type { DeviceHost, Host, StoreHost, WorkerHost } from './host';

export const parts: [Host, WorkerHost, DeviceHost, StoreHost] = [host, worker, device, store];
