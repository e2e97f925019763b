import type { ReactElement, ReactNode } from 'react';

export interface StageSize {
  width: number;
  height: number;
}

interface StageProps {
  /** The picture's size. The children get a box of its shape, so that they can be placed in percentages of it. */
  size?: StageSize;
  caption?: string;
  children?: ReactNode;
}

/** The dark box that shows a picture or the camera whole, whatever its shape. */
export function Stage({ size = { width: 4, height: 3 }, caption, children }: StageProps): ReactElement {
  const ratio = size.width / size.height;
  return (
    <div
      style={{ aspectRatio: Math.min(4 / 3, Math.max(3 / 4, ratio)) }}
      className="relative grid max-h-[62dvh] w-full place-items-center overflow-hidden rounded-xl bg-stage [container-type:size]"
    >
      <div
        className="relative"
        style={{ width: `min(100cqw, ${100 * ratio}cqh)`, height: `min(100cqh, ${100 / ratio}cqw)` }}
      >
        {children}
      </div>
      {caption && <p className="absolute px-6 text-center text-sm text-white/80">{caption}</p>}
    </div>
  );
}
