// The browsers that the tests run in. Puppeteer drives them, since it takes a stock Firefox.

import puppeteer from "puppeteer-core";
import { findChromium, findFirefox } from "../../js/test/browser.js";

// Both ask for reduced motion, so that nothing plays unless a test says so. Puppeteer itself turns
// off most of their background traffic.
export const BROWSERS = {
  Chromium: {
    isMissing: false,
    launch: () =>
      puppeteer.launch({
        executablePath: findChromium(),
        args: [
          "--no-sandbox",
          "--disable-gpu",
          "--disable-component-update",
          "--force-prefers-reduced-motion",
        ],
      }),
    async newProfile(browser, origin, downloadPath) {
      const downloadBehavior = { policy: "allow", downloadPath };
      const context = await browser.createBrowserContext({ downloadBehavior });
      await context.overridePermissions(origin, ["clipboard-read", "clipboard-sanitized-write"]);
      return context;
    },
  },
  Firefox: {
    isMissing: !findFirefox(),
    launch: (downloads) =>
      puppeteer.launch({
        browser: "firefox",
        executablePath: findFirefox(),
        env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
        extraPrefsFirefox: {
          "browser.download.alwaysOpenPanel": false,
          "browser.download.dir": downloads,
          "browser.download.folderList": 2,
          "browser.region.network.url": "",
          "dom.events.testing.asyncClipboard": true,
          "dom.push.connection.enabled": false,
          "network.captive-portal-service.enabled": false,
          "network.connectivity-service.enabled": false,
          "services.settings.server": "data:,#remote-settings-dummy/v1",
          "ui.prefersReducedMotion": 1,
          "ui.systemUsesDarkTheme": 0,
        },
      }),
    newProfile: (browser) => browser.createBrowserContext(),
  },
};
