/** Some browsers read the blob only once the user has chosen where to save it. */
const KEEP_MS = 120_000;

export function download(blob: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}

/** A name that every file system accepts: `fileName('Ripe / not?', '.rung')` is `ripe-not.rung`. */
export function fileName(title: string, ending: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['model'];
  return [...words.join('-')].slice(0, 60).join('') + ending;
}
