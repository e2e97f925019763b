import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { FORMAT_VERSION } from '../lib/ordinal/files/manifest';
import { openHarness } from '../scripts/testing/harness';

// Never write these fixtures again. Their weights are a repeating series of random numbers, which zips small.
for (let version = 1; version <= FORMAT_VERSION; version++) {
  test(`a model file of format version ${version} gives the predictions that it gave when released`, async ({
    page,
  }) => {
    const recorded: number[][] = JSON.parse(readFileSync(`e2e/fixtures/model-v${version}.json`, 'utf8'));
    await openHarness(page, 'e2e/harness/released.ts');
    await page.route('**/released.rung', (route) => route.fulfill({ path: `e2e/fixtures/model-v${version}.rung` }));
    const found = await page.evaluate((each) => harness.readings('/released.rung', each), version);
    expect(found).toEqual(recorded.map((row) => row.map((value) => expect.closeTo(value, 3))));
  });
}
