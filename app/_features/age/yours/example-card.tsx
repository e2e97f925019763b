'use client';
import { useState, type CSSProperties, type ReactElement } from 'react';
import { BlobImage } from '@/lib/ui/blob-image';
import { IconButton } from '@/lib/ui/button';
import { classes } from '@/lib/ui/classes';
import { ImageOff, X } from '@/lib/ui/icons';
import { TextField } from '@/lib/ui/text-field';
import type { PictureResult } from '@/lib/embed';
import type { Box, Scale } from '@/lib/ordinal';
import { guessText, isFarFrom } from '@/lib/ordinal/wording';
import { ageOf, type AgeExample, type Examples } from './use-examples';

/** The tile shows a square of so many times the face's width. */
const AROUND_FACE = 1.7;

function closeUp({ x, y, width, height }: Box, pictureWidth: number): CSSProperties {
  const side = AROUND_FACE * width;
  const percent = (pixels: number): string => `${(100 * pixels) / side}%`;
  return {
    width: percent(pictureWidth),
    left: percent((side - width) / 2 - x),
    top: percent((side - height) / 2 - y),
  };
}

function statusOf(result: PictureResult | undefined, scale: Scale | undefined): string {
  if (!result || !scale) return 'Looking for the face…';
  if ('message' in result) return `Left out. ${result.message}`;
  if (result.kind !== 'predicted') return result.kind === 'no-face' ? 'Left out: no face' : 'Left out: face too small';
  const faces = result.predictions.length + result.small.length;
  return `The model says ${guessText(result.predictions[0], scale)}${faces > 1 ? `. The largest of ${faces} faces` : ''}`;
}

interface ExampleCardProps extends Pick<Examples, 'setAge' | 'remove'> {
  example: AgeExample;
  scale?: Scale;
}

/** It shows the face that counts, since a photo may have several. */
export function ExampleCard({ example, scale, setAge, remove }: ExampleCardProps): ReactElement {
  const { file, age, result } = example;
  const [pictureWidth, setPictureWidth] = useState<number>();
  const box = result?.kind === 'predicted' ? result.predictions[0].box : undefined;
  const isLeftOut = result !== undefined && !box;
  const years = ageOf(example);
  const isDoubtful = result?.kind === 'predicted' && years !== undefined && isFarFrom(result.predictions[0], years);
  const style = box && pictureWidth ? closeUp(box, pictureWidth) : undefined;
  return (
    <li className="relative flex min-w-0 flex-col gap-1.5 text-xs">
      <span className="relative grid aspect-square place-items-center overflow-hidden rounded-lg bg-sunken">
        {!pictureWidth && <ImageOff className="size-5 text-muted" />}
        <BlobImage
          blob={result?.preview?.image ?? file}
          alt=""
          style={style}
          className={classes('absolute max-w-none', !style && 'size-full object-cover', !pictureWidth && 'invisible')}
          onLoad={({ currentTarget }) => setPictureWidth(result?.preview?.width ?? currentTarget.naturalWidth)}
        />
      </span>
      <span className="absolute top-1 right-1">
        <IconButton
          icon={X}
          size="small"
          variant="secondary"
          label={`Remove ${file.name}`}
          onPress={() => remove(example)}
        />
      </span>
      <p title={file.name} className="truncate font-semibold">
        {file.name}
      </p>
      {!isLeftOut && (
        <TextField
          label={`Age in ${file.name}`}
          hideLabel
          placeholder="True age"
          inputMode="decimal"
          autoComplete="off"
          value={age}
          error={
            age.trim() !== '' && years === undefined ? 'Give the age in the photo, as a number of years.' : undefined
          }
          onChange={(text) => setAge(example, text)}
        />
      )}
      <p className={classes('wrap-anywhere', isLeftOut || isDoubtful ? 'font-medium text-warning' : 'text-muted')}>
        {statusOf(result, scale)}
        {isDoubtful && '. Check the age.'}
      </p>
    </li>
  );
}
