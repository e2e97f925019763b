import { gigabytes } from '#host/worker';

const SHARE = 1 / 12;
/** For a browser that does not tell the device's memory. */
const USUAL_GIGABYTES = 4;

/** The bytes of tensors that a worker may hold. */
export function tensorBudget(deviceGigabytes: number = gigabytes() ?? USUAL_GIGABYTES): number {
  return SHARE * deviceGigabytes * 2 ** 30;
}
