'use client';
import { useMemo, type ReactElement } from 'react';
import { Toolbar } from 'react-aria-components/Toolbar';
import { LevelMark } from '@/app/_components/level-mark';
import { Thumbnail } from '@/app/_components/thumbnail';
import { inspect } from '@/app/_state/dialogs';
import { naturalThresholds, type Scale } from '@/lib/ordinal';
import { counted, grouped, placeText } from '@/lib/ordinal/wording';
import { sourceOf, type ScoredItem } from '@/lib/studio';
import { axisLabels } from '@/lib/ui/axis-labels';
import { levelColour } from '@/lib/ui/level-colour';
import { useWidth } from '@/lib/ui/use-size';

const TILE = 50;
const TALLEST = 5;
/** The least width of a level's name, in pixels. */
const LABEL_WIDTH = 44;

/** The pictures by their score's column. A full column keeps an even sample of its pictures. */
function stack(scored: readonly ScoredItem[], levelCount: number, columnCount: number): ScoredItem[][] {
  const columns = Array.from({ length: columnCount }, (): ScoredItem[] => []);
  for (const each of scored) {
    const column = Math.floor(((each.score + 0.5) / levelCount) * columnCount);
    columns[Math.max(0, Math.min(columnCount - 1, column))].push(each);
  }
  return columns.map((column) => {
    const sorted = column.sort((a, b) => a.truth - b.truth);
    const count = Math.min(TALLEST, sorted.length);
    return Array.from({ length: count }, (_, i) => sorted[Math.floor(((i + 0.5) * sorted.length) / count)]);
  });
}

/** Pictures along the score axis, between the natural thresholds. */
export function Ladder({ scored, scale }: { scored: readonly ScoredItem[]; scale: Scale }): ReactElement {
  const { levels } = scale;
  const [ref, width] = useWidth(800);
  const count = levels.length;
  const fitting = Math.max(2, Math.floor(width / TILE));
  // Where a level has room for columns of its own, none straddles a threshold.
  const columnCount = count <= fitting ? fitting - (fitting % count) : fitting;
  const columns = useMemo(() => stack(scored, count, columnCount), [scored, count, columnCount]);
  const shown = columns.flat().length;
  const { stride, named } = axisLabels(levels, width / count, LABEL_WIDTH);
  const place = (score: number): string => `${(100 * (score + 0.5)) / count}%`;
  return (
    <div ref={ref} className="flex flex-col gap-3">
      <p className="text-sm text-muted">
        Pictures stand where the model puts them, and the dashed lines divide its answers. The stripe under a picture is
        the colour of your label, so one that differs from its neighbours is worth a look.
        {shown < scored.length &&
          ` This is a sample: ${grouped(shown)} of ${counted(scored.length, 'picture')} fit, taken evenly from each stack.`}
      </p>
      <div className="relative isolate overflow-hidden pb-3">
        <Toolbar aria-label="Pictures by score" className="flex items-end border-b-2 border-edge pb-1">
          {columns.map((column, index) => (
            <div key={index} className="flex min-w-0 flex-1 flex-col-reverse gap-1 px-0.75">
              {column.map(({ item, truth, score }) => (
                <button
                  key={item.id}
                  type="button"
                  aria-label={`Labelled ${levels[truth].label}, placed at ${placeText(score, scale)}`}
                  className="cursor-pointer overflow-hidden rounded-md border-b-4 -outline-offset-2"
                  style={{ borderColor: levelColour(truth, count) }}
                  onClick={() =>
                    inspect(
                      item.id,
                      columns.flat().map((each) => each.item),
                    )
                  }
                >
                  <Thumbnail of={sourceOf(item)} className="aspect-square w-full object-cover" />
                </button>
              ))}
            </div>
          ))}
        </Toolbar>
        {naturalThresholds(count).map(
          (threshold, k) =>
            (stride === 1 || named(k + 1)) && (
              <div
                key={k}
                className="pointer-events-none absolute top-0 bottom-2 -z-10 border-l border-dashed border-edge"
                style={{ left: place(threshold) }}
              />
            ),
        )}
      </div>
      <div className="sticky bottom-0 -mt-5 h-7 overflow-hidden bg-surface pt-1.5 text-xs font-semibold">
        {levels.map(
          ({ label }, level) =>
            named(level) && (
              <span
                key={level}
                className="absolute flex -translate-x-1/2 items-center gap-1"
                style={{ left: place(level), maxWidth: `${(100 * stride) / count}%` }}
              >
                <LevelMark level={level} levelCount={count} />
                <span className="truncate">{label}</span>
              </span>
            ),
        )}
      </div>
    </div>
  );
}
