import { spawn } from 'node:child_process';
import { expect } from '@playwright/test';
import { Builder, type WebElement } from 'selenium-webdriver';
import { findProgram } from '../../scripts/programs';
import { freePort } from '../../scripts/testing/free-port';
import { WINDOW, type Driver } from './driver';

/** WebKitGTK's MiniBrowser, over WebDriver. Its windows are private ones, and its workers have no WebGL. */
export async function startWebKit(): Promise<Driver> {
  const program = findProgram('WebKitWebDriver');
  if (!program) throw new Error('No WebKitWebDriver was found. Debian has it as webkit2gtk-driver.');
  const port = await freePort();
  const service = spawn(program, [`--port=${port}`], { stdio: 'ignore' });
  process.once('exit', () => service.kill());
  const address = `http://127.0.0.1:${port}`;
  await expect(() => fetch(`${address}/status`)).toPass({ timeout: 60_000 });
  const browser = await new Builder()
    .usingServer(address)
    .withCapabilities({
      browserName: 'MiniBrowser',
      'webkitgtk:browserOptions': {
        args: ['--automation', '--enable-mock-capture-devices=true'],
      },
    })
    .build();
  await browser.manage().window().setRect(WINDOW);
  const evaluate = <T>(script: string) => browser.executeScript<T>(`return ${script}`);
  return {
    open: (url) => browser.get(url),
    evaluate,
    click: async (element) => (await evaluate<WebElement>(element)).click(),
    upload: async (element, path) => (await evaluate<WebElement>(element)).sendKeys(path),
    quit: () => browser.quit().finally(() => service.kill()),
  };
}
