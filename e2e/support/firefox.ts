import type { LaunchOptions } from '@playwright/test';

/** With the setting FIREFOX, the path of a stock Firefox, the tests drive that over WebDriver BiDi. */
export const { FIREFOX } = process.env;

export function firefoxOptions(): LaunchOptions {
  const firefoxUserPrefs = { 'media.navigator.streams.fake': true, 'media.navigator.permission.disabled': true };
  return { executablePath: FIREFOX, firefoxUserPrefs };
}
