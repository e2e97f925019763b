'use client';
import type { ReactElement } from 'react';
import { EmbeddingStatus } from '@/app/_components/embedding-status';
import { EmptyView } from '@/app/_components/empty-view';
import { RaterButton } from '@/app/_components/rater-button';
import { Raters } from '@/app/_components/raters';
import { StatusBar } from '@/app/_components/status-bar';
import { ViewHeader } from '@/app/_components/view-header';
import { isOwnStep } from '@/app/_state/rater';
import { useItems, useLevels } from '@/app/_state/studio';
import { takeFiles } from '@/app/_state/take-files';
import { showView } from '@/app/_state/view';
import { counted, grouped } from '@/lib/ordinal/wording';
import { PICKS_UNTIL, UNNAMED, type RatingOrder, type UndoStep } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { FileInput } from '@/lib/ui/file-input';
import { CircleCheck, SlidersHorizontal, Star } from '@/lib/ui/icons';
import { Popover } from '@/lib/ui/popover';
import { Select } from '@/lib/ui/select';
import { Rating } from './rating';
import { ScaleChoice } from './scale-choice';
import { changeOrder, offerAgain, pass, returnTo, useTrail } from './trail';
import { useQueue, type Queue } from './use-queue';

const PARTS = [
  { id: 'pictures', title: 'Rating' },
  { id: 'raters', title: 'Raters' },
];
const ORDERS: { value: RatingOrder; label: string }[] = [
  { value: 'picked', label: 'The most useful first' },
  { value: 'random', label: 'At random' },
  { value: 'name', label: 'By file name' },
];

function Options(): ReactElement {
  const { order, showsGuess } = useTrail();
  const trigger = (
    <Button size="small" variant="quiet" icon={SlidersHorizontal} className="px-2!">
      <span className="max-sm:sr-only">Options</span>
    </Button>
  );
  return (
    <Popover label="Options" trigger={trigger}>
      <div className="flex flex-col gap-3">
        <Select
          label="Next pictures"
          description={
            order === 'picked'
              ? `The model picks most of the first ${PICKS_UNTIL}. The rest are drawn at random, and the figures come from those.`
              : undefined
          }
          options={ORDERS}
          value={order}
          onChange={changeOrder}
        />
        <Checkbox
          label="Always show the model’s guess"
          description="It may sway you. A guess that you accept stays the model’s: it neither trains nor counts."
          isSelected={showsGuess}
          onChange={(showsGuess) => useTrail.setState({ showsGuess })}
        />
        <EmbeddingStatus />
      </div>
    </Popover>
  );
}

function Finished({ queue: { waiting, before, rater } }: { queue: Queue }): ReactElement {
  const skipped = waiting.length > 0;
  const more =
    rater === UNNAMED
      ? 'To rate them again as a second rater, give your name above.'
      : 'Raters shows how well you agree.';
  return (
    <EmptyView
      icon={CircleCheck}
      title={skipped ? `You skipped ${counted(waiting.length, 'picture')}` : 'No picture is left to rate'}
      text={`Sort puts them all in order. ${skipped ? '' : more}`}
    >
      {before && <Button onPress={() => returnTo(before.id)}>Back</Button>}
      {skipped && <Button onPress={() => offerAgain(waiting)}>Go through them</Button>}
      <Button variant="primary" onPress={() => showView('sort')}>
        Go to Sort
      </Button>
    </EmptyView>
  );
}

function RatePictures(): ReactElement {
  const queue = useQueue();
  const [current] = queue.next;
  function followHistory({ about = [] }: UndoStep, undone: boolean): void {
    if (about.length !== 1) return;
    if (undone) returnTo(about[0]);
    else if (about[0] === current?.id) pass(current);
  }
  return (
    <>
      {queue.exhausted ? <Finished queue={queue} /> : <Rating key={queue.rater} queue={queue} />}
      <StatusBar key={`history of ${queue.rater}`} onStep={followHistory} reaches={isOwnStep}>
        <p data-testid="rated" className="text-muted tabular-nums">
          {grouped(queue.rated)} rated<span className="max-sm:hidden"> · {grouped(queue.waiting.length)} left</span>
        </p>
      </StatusBar>
    </>
  );
}

export function RateView({ tab }: { tab?: string }): ReactElement {
  const hasPictures = useItems().length > 0;
  const hasScale = useLevels().length > 1;
  const shown = tab === 'raters' ? tab : 'pictures';
  const rates = shown === 'pictures' && hasPictures && hasScale;
  return (
    <section aria-labelledby="rate" className="flex min-h-0 flex-1 flex-col">
      <ViewHeader view="rate" title="Rate" parts={PARTS} shown={shown}>
        <RaterButton />
        {rates && <Options />}
      </ViewHeader>
      {rates ? (
        <RatePictures />
      ) : (
        <>
          {shown === 'raters' ? (
            <div className="relative min-h-0 flex-1 overflow-y-auto">
              <div className="view">
                <Raters />
              </div>
            </div>
          ) : hasPictures ? (
            <ScaleChoice />
          ) : (
            <EmptyView
              icon={Star}
              title="Nothing to rate yet"
              text="Add pictures, and rate a few. The model learns as you go."
            >
              <FileInput label="Choose pictures" variant="primary" multiple onFiles={takeFiles} />
            </EmptyView>
          )}
          <StatusBar />
        </>
      )}
    </section>
  );
}
