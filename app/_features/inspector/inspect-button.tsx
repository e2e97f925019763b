'use client';
import type { ReactElement } from 'react';
import { Thumbnail } from '@/app/_features/gallery/thumbnail';
import type { ProjectPicture } from '@/lib/studio';
import { inspect } from './inspected';

interface InspectButtonProps {
  label: string;
  picture: ProjectPicture;
  /** Those to browse from there. */
  among: readonly { picture: ProjectPicture }[];
}

/** A card's thumbnail, which opens its picture large. */
export function InspectButton({ label, picture, among }: InspectButtonProps): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      className="cursor-zoom-in overflow-hidden rounded-lg"
      onClick={() =>
        inspect(
          picture.id,
          among.map((each) => each.picture),
        )
      }
    >
      <Thumbnail of={picture.hash} className="aspect-4/3 w-full object-contain" />
    </button>
  );
}
