/** Whether wrong labels surface among the worst errors, and whether strange pictures are flagged. */
import type { Browser } from './browser';
import type * as Page from './page/trust';
import type { Settings } from './settings';
import { percent, table } from './table';

export async function benchTrust(browser: Browser, { backend }: Settings): Promise<void> {
  const { caught, flagged } = await browser.run<typeof Page>('trust', 'measureTrust', backend);
  const row = table("A quick model of all of avocado's train.zip", ['measure', 'share']);
  row('of 5% of the labels, moved by two levels or more: among the worst 10% of the errors', percent(caught));
  for (const [set, share] of Object.entries(flagged)) row(`of ${set}'s val.zip: flagged as unfamiliar`, percent(share));
}
