/** The entry for a browser's worker that decodes pictures as the engine does. */
import './workers/errors';

export { sha256 } from './files/hash';
export { testDecoding } from './hosts/browser/test-decoding';
export { shortcutsToShow, withPicture } from './images/decode';
export { LARGE_PHOTO } from './math/limits';
