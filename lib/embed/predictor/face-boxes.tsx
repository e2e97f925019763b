'use client';
import type { CSSProperties, ReactElement } from 'react';
import { classes } from '@/lib/ui/classes';
import type { StageSize } from '@/lib/ui/stage';
import { useWidth } from '@/lib/ui/use-size';
import type { Box, Scale } from '@/lib/ordinal';
import { headline, intervalText, shortHeadline } from '@/lib/ordinal/wording';
import type { PictureResult, ShownPrediction } from './picture-result';
import { placeLabels } from './place-labels';
import { useSay } from '../words';

/** A label's line, in pixels. */
const LINE = 16;

interface FaceBoxesProps {
  result: PictureResult;
  scale: Scale;
  size: StageSize;
  mirrored?: boolean;
  chosen?: ShownPrediction;
  onChoose: (id: number) => void;
}

/** Generous, so that no text is cut. Scripts such as Chinese have wide letters. */
function widthOf(text: string, letter: number): number {
  return 8 + letter * (text.length + text.replace(/[ -\u052f]/g, '').length);
}

/** A box on each face, with its prediction. The list beside the picture has the same, for the keyboard. */
export function FaceBoxes({ result, scale, size, mirrored, chosen, onChoose }: FaceBoxesProps): ReactElement {
  const say = useSay();
  const [ref, stageWidth] = useWidth(480);
  const zoom = stageWidth / size.width;
  const onStage = ({ x, y, width, height }: Box): Box => ({
    x: zoom * (mirrored ? size.width - x - width : x),
    y: zoom * y,
    width: zoom * width,
    height: zoom * height,
  });
  const stage = { width: stageWidth, height: zoom * size.height };
  const styleOf = ({ x, y, width, height }: Box): CSSProperties => ({
    left: `${(100 * x) / stage.width}%`,
    top: `${(100 * y) / stage.height}%`,
    width: `${(100 * width) / stage.width}%`,
    height: `${(100 * height) / stage.height}%`,
  });
  const predictions = result.kind === 'predicted' ? result.predictions : [];
  const alone = predictions.length === 1;
  const faces = predictions.flatMap((prediction) => {
    const answer = (alone ? headline : shortHeadline)(prediction, scale, say);
    const interval = alone ? intervalText(prediction, scale, say) : '';
    const label = { width: Math.max(widthOf(answer, 8), widthOf(interval, 6.5)), height: alone ? 2 * LINE + 4 : LINE };
    return prediction.box ? [{ prediction, box: onStage(prediction.box), answer, interval, label }] : [];
  });
  const places = placeLabels(faces, stage);
  return (
    <div ref={ref} aria-hidden className="absolute inset-0">
      {('small' in result ? [...result.small, ...result.unclear] : []).map((box, index) => (
        <div key={index} style={styleOf(onStage(box))} className="absolute rounded border border-dashed border-white" />
      ))}
      {faces.map(({ prediction, box, answer, interval }, index) => {
        const place = places[index];
        const marked = prediction === chosen;
        return (
          <div
            key={prediction.id}
            data-testid="face"
            style={styleOf(box)}
            className={classes(
              'absolute cursor-pointer rounded-[18%] shadow-[0_0_0_3px_rgb(0_0_0/0.35)] ring-2',
              marked ? 'ring-marker' : 'ring-white',
            )}
            onClick={() => onChoose(prediction.id)}
          >
            {place && (
              <div
                style={{ left: place.x - box.x, top: place.y - box.y, width: place.width, height: place.height }}
                className={classes(
                  'absolute z-10 flex flex-col items-center justify-center rounded text-[11px]/4 whitespace-nowrap tabular-nums',
                  marked && !alone ? 'bg-marker text-black' : 'bg-stage text-white',
                )}
              >
                <b className="text-[13px]/4">{answer}</b>
                {interval}
              </div>
            )}
          </div>
        );
      })}
    </div>
  );
}
