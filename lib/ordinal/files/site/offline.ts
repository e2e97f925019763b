/** A file to keep for offline use. Browsers fetch it again when its revision changes. */
export interface CachedFile {
  url: string;
  revision: string;
  /** The front page works without it, so a first visit there fetches it afterwards. */
  later?: boolean;
}

/** The text of sw.js, at the root of the app or of a published site. Its code is app/_shell/offline/. */
export function serviceWorker(files: readonly CachedFile[]): string {
  return `self.FILES = ${JSON.stringify(files, null, 2)};\nimportScripts('site/offline.js');\n`;
}
