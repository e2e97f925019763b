import { once } from 'node:events';
import { serve } from '../../cli/server';

export async function freePort(): Promise<string> {
  const { url, server } = await serve('scripts', 0);
  await once(server.close(), 'close');
  return new URL(url).port;
}
