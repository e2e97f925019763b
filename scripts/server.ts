/** A static file server for the built site, on this computer only. */
import { createServer, type Server } from 'node:http';
import sirv from 'sirv';

/** Port 0 takes any free one. The site answers under `basePath`, as it would on a host. */
export function serve(folder: string, port: number, basePath = ''): Promise<{ url: string; server: Server }> {
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (request.url?.startsWith(`${basePath}/`)) {
      request.url = request.url.slice(basePath.length);
      files(request, response);
    } else {
      response.writeHead(404).end('Not found');
    }
  });
  return new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, 'localhost', () => {
      const address = server.address();
      resolve({ url: `http://localhost:${typeof address === 'object' ? address?.port : port}${basePath}/`, server });
    });
  });
}
