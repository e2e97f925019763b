/** The app's content security policy. It is in a meta tag, because static hosts send no headers of ours. */
import { createHash } from 'node:crypto';

const DIRECTIVES = [
  "default-src 'self'",
  // React and React Aria set styles inline.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "media-src 'self' blob:",
  // A user may fetch a backbone from any address that they give.
  "connect-src 'self' blob: data: https: http://localhost:* http://127.0.0.1:*",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
];

/** Puts the policy before everything that it governs, with the hash of each of the page's inline scripts. */
export function withPolicy(html: string): string {
  const inline = [...html.matchAll(/<script(?![^>]*\ssrc=)[^>]*>(.*?)<\/script>/gs)];
  const hashes = new Set(inline.map(([, code]) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`));
  const scripts = ['script-src', "'self'", "'wasm-unsafe-eval'", ...hashes].join(' ');
  const meta = `<meta http-equiv="Content-Security-Policy" content="${[scripts, ...DIRECTIVES].join('; ')}"/>`;
  const start = /<head>(<meta charset="utf-8"\/>)?/i;
  if (!start.test(html)) throw new Error('A built page has no <head> to hold its content security policy.');
  return html.replace(start, (found) => found + meta);
}
