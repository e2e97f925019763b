/** Makes sure that there is a Chromium to test in. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './chromium';

const MESA_PACKAGES = 'libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri';

function run(command: string): void {
  spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

// Playwright cannot always reach its own download, so a Debian container takes the system's packages.
if (!findChromium() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
  run(
    `apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core ${MESA_PACKAGES}`,
  );
}
if (!findChromium()) run('npx playwright install chromium');
if (!findChromium()) {
  console.error('No Chromium was found, and none could be installed. Install one, or set CHROMIUM to its path.');
  process.exit(1);
}
