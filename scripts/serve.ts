/** Serves the built site: `npm start -- --port 8080`. */
import { parseArgs } from 'node:util';
import { messageOf } from '../lib/ordinal/math/errors';
import { serve } from '../cli/server';

const { values } = parseArgs({
  options: {
    port: { type: 'string', default: process.env.PORT ?? '3000' },
    folder: { type: 'string', default: 'out' },
  },
});

try {
  const { url } = await serve(values.folder, Number(values.port), process.env.BASE_PATH?.replace(/\/+$/, ''));
  console.log(`Rung is at ${url}`);
} catch (error) {
  console.error(`Cannot serve on port ${values.port}: ${messageOf(error)}. Choose another with --port.`);
  process.exitCode = 1;
}
