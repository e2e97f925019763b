import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { API_REPORT, apiReport } from './api-report';

test('the report of the public API is up to date', async () => {
  expect(await apiReport(), 'If the change is meant, run `npm run api-report`').toBe(readFileSync(API_REPORT, 'utf8'));
});
