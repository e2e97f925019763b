/** The texts of a published site. */
import { escapeHtml } from '../html';

export interface SiteText {
  title: string;
  description?: string;
}

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "media-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
].join('; ');

const SERVE = 'python3 -m http.server 8000';

/** Every address in it is relative, so that the site works from any sub-path. */
export function sitePage(text: SiteText, faces: boolean): string {
  const title = escapeHtml(text.title.trim() || 'Predictor');
  const description = escapeHtml(text.description?.trim() ?? '');
  const caution = faces ? ' It is not fit for age checks or for decisions about people.' : '';
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${title}</title>
    <meta name="description" content="${description}" />
    <link rel="icon" href="site/icon.svg" />
    <link rel="stylesheet" href="site/page.css" />
    <script defer src="site/start.js"></script>
  </head>
  <body>
    <div class="ruler"></div>
    <main class="page flex flex-col gap-6 py-6 sm:py-10">
      <div>
        <h1 dir="auto" class="title wrap-anywhere">${title}</h1>
        <p dir="auto" class="mt-2 max-w-2xl whitespace-pre-line text-muted wrap-anywhere empty:hidden sm:text-lg">${description}</p>
      </div>
      <noscript>This page needs JavaScript, because its model runs in your browser.</noscript>
      <div id="predictor" class="card min-h-72 p-3 sm:p-6"></div>
      <div id="serve" hidden class="card flex flex-col gap-3 p-6">
        <h2 class="heading">Serve this folder to use the page</h2>
        <p>Browsers do not run a model from a page that was opened as a file. Upload the folder to any static web host, or run this in it:</p>
        <p><code class="rounded-lg bg-sunken px-3 py-2 text-sm">${SERVE}</code></p>
        <p>Then open <a class="link" href="http://localhost:8000/">http://localhost:8000/</a>.</p>
      </div>
    </main>
    <footer class="page pb-8 text-sm text-muted">
      The model runs on this device, and your pictures never leave it.${caution} Made with Rung.
      <a class="link" href="site/licences.txt">Licences</a>
    </footer>
  </body>
</html>
`;
}

export const SITE_README = `A predictor made with Rung

Try it
  Run this in the folder, and open http://localhost:8000/
    ${SERVE}

Publish it
  Upload every file to a static host, at its root or in any folder. It needs no build step and no special headers.
  The camera and offline use need HTTPS.

Put it in another page
  <script type="module" src="ADDRESS/sdk/element.js"></script>
  <rung-predictor model="ADDRESS/model.rung"></rung-predictor>
  From another site, that needs a host that sends CORS headers. A frame needs none:
  <iframe src="ADDRESS/" allow="camera" title="Predictor" width="100%" height="720"></iframe>

Change it
  Download the site from Rung again, and upload every file. Visitors' browsers keep a copy for offline use, and renew
  it only when sw.js changes. So after editing a file by hand, also change its revision in sw.js.
`;
