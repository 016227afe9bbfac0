import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../../support/browser.ts';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Starts one browser for the file, and gives the function that opens a link in it. */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser();
  }, 60_000);
  afterAll(() => browser.close());

  /** The test fails on a dialog, an exception or a console error, which is how a CSP violation shows. */
  return async function open(
    link: string,
    { expectedError, ...options }: BrowserContextOptions & { expectedError?: RegExp } = {},
  ) {
    const context = await browser.newContext(options);
    const faults: string[] = [];
    context.on('weberror', (fault) => faults.push(fault.error().message));
    context.on('dialog', (dialog) => faults.push(dialog.message()));
    context.on('console', (message) => {
      if (['error', 'warning'].includes(message.type()) && !expectedError?.test(message.text()))
        faults.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    /** Another tab of the same browser. */
    const openTab = async (address: string) => {
      const page = await context.newPage();
      await page.goto(address);
      return drive(page);
    };
    return { ...(await openTab(link)), openTab };
  };
}

function drive(page: Page) {
  return {
    page,
    button: (name: string) => page.getByRole('button', { name, exact: true }),
    follow: (name: string | RegExp) => page.getByRole('link', { name }).first().click(),
    sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
    /** How far the page reaches past the side of the window. */
    overflow: () =>
      page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
  };
}
