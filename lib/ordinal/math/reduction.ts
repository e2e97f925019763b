/** When a JPEG is decoded at a reduced size. Models' scores depend on both numbers, so neither may change. */

/** One of no more pixels than this is always decoded in full. */
export const LARGE_PHOTO = 3_000_000;
/** A reduced picture keeps at least this many pixels for each of the input's, both ways. */
export const LEAST_OVERSAMPLING = 1.25;
