import type { CSSProperties, ReactElement } from 'react';
import { classes } from '@/app/_ui/classes';
import type { StageSize } from '@/app/_ui/stage';
import type { Box, Scale } from '@/lib/ordinal';
import type { PictureResult, ShownPrediction } from './picture-result';
import { headline, intervalText } from '@/lib/ordinal/wording';

interface FaceBoxesProps {
  result: PictureResult;
  scale: Scale;
  size: StageSize;
  mirrored?: boolean;
  chosen?: ShownPrediction;
}

/** A box on each face, with its prediction. The same facts are in the text beside the picture. */
export function FaceBoxes({ result, scale, size, mirrored, chosen }: FaceBoxesProps): ReactElement {
  const place = ({ x, y, width, height }: Box): CSSProperties => ({
    left: `${(100 * (mirrored ? size.width - x - width : x)) / size.width}%`,
    top: `${(100 * y) / size.height}%`,
    width: `${(100 * width) / size.width}%`,
    height: `${(100 * height) / size.height}%`,
  });
  const predictions = result.kind === 'predicted' ? result.predictions : [];
  const small = 'small' in result ? result.small : [];
  return (
    <div aria-hidden className="pointer-events-none absolute inset-0">
      {small.map((box, index) => (
        <div key={index} style={place(box)} className="absolute rounded border border-dashed border-white" />
      ))}
      {predictions.map(
        (prediction) =>
          prediction.box && (
            <div
              key={prediction.id}
              data-testid="face"
              style={place(prediction.box)}
              className={classes(
                'absolute flex justify-center rounded-xl border-2 shadow-[0_0_0_1px_rgb(0_0_0/0.35)]',
                prediction === chosen ? 'z-10 border-marker' : 'border-white',
              )}
            >
              <div
                className={classes(
                  'absolute rounded-md bg-stage px-1.5 py-0.5 text-center text-[11px]/tight whitespace-nowrap text-white tabular-nums',
                  prediction.box.y + prediction.box.height > 0.84 * size.height ? 'top-1' : 'top-full mt-1',
                )}
              >
                <b className="block text-xs @md:text-sm">{headline(prediction, scale)}</b>
                {intervalText(prediction, scale)}
              </div>
            </div>
          ),
      )}
    </div>
  );
}
