import sharp from 'sharp';

/** The front page's example faces. */
export const PORTRAITS = [1, 2, 3, 4, 5].map((number) => `public/examples/face-${number}.webp`);

/** The portraits in rows on grey, each `side` pixels wide in a cell of `cell`, as a JPEG. */
export async function crowd(
  faces: readonly (Uint8Array | string)[],
  columns: number,
  side: number,
  cell: number,
): Promise<Buffer> {
  const margin = Math.floor((cell - side) / 2);
  const layers = await Promise.all(
    faces.map(async (face, i) => ({
      input: await sharp(face).resize(side).toBuffer(),
      left: (i % columns) * cell + margin,
      top: Math.floor(i / columns) * cell + margin,
    })),
  );
  const size = { width: columns * cell, height: Math.ceil(faces.length / columns) * cell };
  return sharp({ create: { ...size, channels: 3, background: '#999' } })
    .composite(layers)
    .jpeg({ quality: 90 })
    .toBuffer();
}
