/** Where a file was found. */
export interface Location {
  /** From the top of what was given, through any zips: `data/train.zip/ripe/1.jpg`. */
  path: string;
  /** The path of the zip that holds it, or nothing. */
  zip: string;
}

export const PICTURE_ENDING = /\.(jpe?g|jpe|jfif|png|webp|avif|gif|bmp|tiff?|hei[cf])$/i;

export function partsOf(path: string): string[] {
  return path.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
}

export function fileNameOf(path: string): string {
  return partsOf(path).at(-1) ?? '';
}

export function withoutEnding(name: string): string {
  return name.replace(/\.[a-z][a-z\d]{0,5}$/i, '');
}

/** The path inside its zip. */
export function innerPath({ path, zip }: Location): string {
  return zip ? path.slice(zip.length + 1) : path;
}

/** What operating systems and tools leave in folders. */
export function isLitter(path: string): boolean {
  return partsOf(path).some((part) =>
    /^(\._.*|__macosx|\.ds_store|(eh)?thumbs\.db|desktop\.ini|@eadir|icon\r|~\$.*|.*\.rung\.workspace|\.~lock\..*|\.(git\w*|svn|cache|directory|thumbnails|trash.*|ipynb_checkpoints|localized|picasa\.ini))$/i.test(
      part,
    ),
  );
}
