import type { Box, Size } from '@/lib/ordinal';

const GAP = 2;

function meet(one: Box, other: Box): boolean {
  return (
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

/**
 * A place for each face's label: at the face, whole within the stage, and over no other label. It keeps off other faces
 * where it can. A label with no such place is left out, since one further away would seem to be another face's.
 */
export function placeLabels(faces: readonly { box: Box; label: Size }[], stage: Size): (Box | undefined)[] {
  const placed: (Box | undefined)[] = [];
  for (const { box, label } of faces) {
    const { width, height } = label;
    const middle = box.x + (box.width - width) / 2;
    const right = box.x + box.width;
    const foot = box.y + box.height;
    const rows = [
      foot + GAP,
      box.y - GAP - height,
      foot - height / 2,
      box.y,
      foot + 2 * GAP + height,
      box.y - 2 * (GAP + height),
    ];
    const free = [middle, right - width, box.x]
      .flatMap((x) => rows.map((y) => ({ x, y })))
      .map(({ x, y }) => ({
        x: Math.max(0, Math.min(x, stage.width - width)),
        y: Math.max(0, Math.min(y, stage.height - height)),
        width,
        height,
      }))
      .filter((place) => placed.every((other) => !other || !meet(place, other)));
    const clear = free.slice(0, 4).find((place) => faces.every((face) => face.box === box || !meet(place, face.box)));
    placed.push(clear ?? free.at(0));
  }
  return placed;
}
