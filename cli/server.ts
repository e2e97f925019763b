/** A static file server for the built site, on this computer only. */
import { readFile } from 'node:fs/promises';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

/** With the site's own page for that, as static hosts do it. */
async function notFound(folder: string, response: ServerResponse): Promise<void> {
  const page = await readFile(join(folder, '404.html')).catch(() => 'Not found');
  response.writeHead(404, { 'Content-Type': 'text/html; charset=utf-8' }).end(page);
}

/** Port 0 takes any free one. The site answers under `basePath`, as on a host, and `others` are folders by path. */
export function serve(
  folder: string,
  port: number,
  basePath = '',
  others: Record<string, string> = {},
): Promise<{ url: string; server: Server }> {
  const mounts = Object.entries({ ...others, [basePath]: folder }).map(([path, each]) => ({
    path,
    files: sirv(each, { dev: true, etag: true }),
  }));
  const server = createServer((request, response) => {
    const mount = mounts.find(({ path }) => request.url?.startsWith(`${path}/`));
    if (mount) {
      request.url = request.url?.slice(mount.path.length);
      mount.files(request, response, () => void notFound(folder, response));
    } else {
      void notFound(folder, response);
    }
  });
  return new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, 'localhost', () => {
      const address = server.address();
      resolve({ url: `http://localhost:${typeof address === 'object' ? address?.port : port}${basePath}/`, server });
    });
  });
}
