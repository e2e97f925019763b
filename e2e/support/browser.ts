/** The launch options of the tests' Chromium. The benchmarks keep the ordinary ones. */
import { launchOptions } from '../../scripts/chromium';
import { withoutGpu as noGpu } from '../../scripts/testing/no-gpu';

/** Each test gets a new window, for which these start processes that no test uses: a second of CPU time in all. */
const UNUSED = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'SpareRendererForSitePerProcess'];

/** Chromium heeds only the last `--disable-features`, so Playwright's own list (`chromiumSwitches`) is repeated. */
const PLAYWRIGHTS = [
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'LensOverlay',
  'MediaRouter',
  'PaintHolding',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'TcpPortRandomizationWin',
  'OptimizationHints',
  'NetworkTimeServiceQuerying',
  'AimEnabled',
  'PreconnectToSearch',
  'msForceBrowserSignIn',
  'msEdgeUpdateLaunchServicesPreferredVersion',
];

const FEATURES = `--disable-features=${[...PLAYWRIGHTS, ...UNUSED].join()}`;

export const withGpu = (flags: string[] = []) => launchOptions([FEATURES, ...flags]);
export const withoutGpu = (flags: string[] = []) => noGpu([FEATURES, ...flags]);
