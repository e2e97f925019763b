'use client';
import { useEffect, useState, type ReactElement } from 'react';
import { EmbeddingStatus } from '@/app/_components/embedding-status';
import { useKeys } from '@/app/_components/keys/use-keys';
import { Photo } from '@/app/_components/photo';
import { useSeen } from '@/app/_components/use-seen';
import { picturesText } from '@/app/_state/actions';
import { useRater } from '@/app/_state/rater';
import { session, useItems, useLevels } from '@/app/_state/studio';
import { sourceOf, addComparisons, type ProjectComparison } from '@/lib/studio';
import { IconButton } from '@/lib/ui/button';
import { ZoomIn, ZoomOut } from '@/lib/ui/icons';
import { SingleClickButton } from '@/lib/ui/single-click-button';
import { OrderStrip } from './order-strip';
import { drawPairs, passPair, usePairs, type Pair } from './pairs';
import type { Ranked } from './use-ranking';

const SIDES = ['left', 'right'] as const;

/** Two pictures, and the order that the answers so far give. */
export function Comparing({ ranked: { order, failure } }: { ranked: Ranked }): ReactElement {
  const levels = useLevels();
  const pictures = useItems();
  const rater = useRater();
  const ahead = usePairs((state) => state.ahead);
  useEffect(drawPairs, [ahead, pictures]);
  const pair = ahead.at(0);
  const [zoomedPair, setZoomed] = useState<Pair>();
  const zoomed = pair !== undefined && zoomedPair === pair;
  const mounted = SIDES.map((_, side) => [...new Set(ahead.slice(0, 2).map((each) => each[side]))]);
  const seen = useSeen(mounted.flatMap((ids, side) => ids.map((id) => `${side} ${id}`)));

  function answer(higher: ProjectComparison['higher']): void {
    if (!pair?.every((id, side) => seen.has(`${side} ${id}`))) return;
    const [left, right] = pair;
    const comparison = { left, right, ...(higher && { higher }), ...(rater && { rater }) };
    const text = `comparing ${picturesText([left])} with ${picturesText([right])}`;
    session.edit(text, (contents) => addComparisons(contents, [comparison]), pair);
    passPair(false);
  }
  const skip = (): void => pair && passPair(true);
  const zoom = (): void => setZoomed(zoomed ? undefined : pair);
  useKeys('compare', {
    choose: (key) => answer(key === 'arrowleft' ? 'left' : 'right'),
    same: () => answer(undefined),
    skip,
    zoom,
  });

  const [low, high] = levels.length > 1 ? [levels[0].label, levels.at(-1)?.label] : ['lower', 'higher'];
  return (
    <div className="@container relative flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto p-2 md:p-3 short:gap-1 short:py-1">
      <h3 className="shrink-0 truncate text-center text-sm text-muted">
        <b className="font-semibold text-ink">
          {levels.length > 1 ? `Which is nearer to “${high}”?` : 'Which is higher?'}
        </b>
        {levels.length < 2 && ' Better, riper or older: you decide.'}
      </h3>
      <div className="grid min-h-40 flex-1 gap-2 @xl:grid-cols-2 [@media(height<40rem)]:grid-cols-2 short:min-h-24">
        {SIDES.map((side, place) => (
          <div key={side} className="relative overflow-hidden rounded-xl bg-stage">
            {pictures
              .filter(({ id }) => mounted[place].includes(id))
              .map(({ id, hash, region, name }) => (
                <Photo
                  key={id}
                  source={sourceOf({ hash, region })}
                  name={name}
                  hidden={id !== pair?.[place]}
                  zoomed={zoomed}
                  onReady={() => seen.add(`${place} ${id}`)}
                />
              ))}
            <SingleClickButton
              size="small"
              aria-label={`This one, the ${side}`}
              className={`absolute! inset-x-0 bottom-2 mx-auto w-28 short:right-auto short:left-2 short:w-auto touch-manipulation active:translate-none! ${zoomed ? '' : 'before:absolute before:-inset-[100vmax]'}`}
              onPress={() => answer(side)}
            >
              This one
              <kbd className="key px-1! pointer-coarse:hidden">{side === 'left' ? '←' : '→'}</kbd>
            </SingleClickButton>
          </div>
        ))}
      </div>
      <div className="flex shrink-0 items-center justify-center gap-2">
        <IconButton icon={zoomed ? ZoomOut : ZoomIn} label={zoomed ? 'Zoom out' : 'Zoom in'} onPress={zoom} />
        <SingleClickButton onPress={() => answer(undefined)}>
          About the same
          <kbd className="key px-1! pointer-coarse:hidden">↓</kbd>
        </SingleClickButton>
        <SingleClickButton variant="quiet" onPress={skip}>
          Skip
        </SingleClickButton>
      </div>
      <div className="flex min-h-17 shrink-0 flex-col justify-center gap-1 text-xs text-muted short:hidden">
        <EmbeddingStatus />
        {failure}
        {order && (
          <>
            <OrderStrip order={order} />
            <p aria-hidden className="flex justify-between gap-4 *:truncate">
              <span>{low}</span>
              <span>The order so far</span>
              <span>{high}</span>
            </p>
          </>
        )}
      </div>
    </div>
  );
}
