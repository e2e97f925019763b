'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { OrderGrid } from '@/app/_components/order-grid';
import { inspect } from '@/app/_state/dialogs';
import { useImporting } from '@/app/_state/imports';
import { attempt, runner, session, useProject, useRun } from '@/app/_state/studio';
import { showView } from '@/app/_state/view';
import { counted } from '@/lib/ordinal/wording';
import {
  sourceOf,
  cutIntoLevels,
  equalCuts,
  keepsScale,
  moveNearestCut,
  type LabelledItem,
  type Project,
} from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Select } from '@/lib/ui/select';
import { CutSlider } from './cut-slider';

const COUNTS = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((value) => ({ value, label: counted(value, 'level') }));
const USUAL_COUNT = 5;

/** The cuts are shares of the order, so they stay while more pairs are compared. */
function setCuts(text: string, fields: Project['cuts']): void {
  session.edit(text, ({ project }) => ({ project: { cuts: { ...project.cuts, ...fields } } }));
}

const numbered = (count: number): string[] => Array.from({ length: count }, (_, level) => String(level + 1));

/** The whole order, the cuts through it, and the way from those to a model. */
export function Cutting({ order, stale }: { order: readonly LabelledItem[]; stale: boolean }): ReactElement {
  const project = useProject();
  const [dragged, setDragged] = useState<number[]>();
  const draft = project.cuts ?? {};
  const busy = [useRun(({ status }) => status !== 'idle'), useImporting()].some(Boolean);
  const isFixed = useMemo(() => project.levels.length > 1 && keepsScale(order), [project, order]);
  const names = useMemo(() => {
    const own = project.levels.length > 1 ? project.levels.map(({ label }) => label) : undefined;
    return (isFixed ? own : (draft.names ?? own)) ?? numbered(Math.min(USUAL_COUNT, order.length));
  }, [isFixed, project.levels, draft.names, order.length]);
  const cuts = useMemo(
    () =>
      dragged ??
      (draft.shares?.length === names.length - 1
        ? draft.shares.map((share) => Math.round(share * order.length))
        : equalCuts(order.length, names.length)),
    [dragged, draft.shares, names.length, order.length],
  );
  const sections = useMemo(
    () => names.map((title, level) => ({ title, level, pictures: order.slice(cuts[level - 1], cuts[level]) })),
    [names, order, cuts],
  );
  const [cursorId, setCursorId] = useState<number>();
  const cursor = order.findIndex(({ id }) => id === cursorId);
  function moveCuts(moved: readonly number[]): void {
    setCuts('moving a cut', { shares: moved.map((cut) => cut / order.length) });
    setDragged(undefined);
  }
  const cutAt = (place: number): void => moveCuts(moveNearestCut(cuts, place));

  async function makeLevels(): Promise<void> {
    const ids = order.map(({ id }) => id);
    const labels = names.map((name) => name.trim());
    const text = `cutting the order into ${counted(names.length, 'level')}`;
    if (!session.edit(text, (contents) => cutIntoLevels(contents, ids, cuts, labels))) return;
    showView('sort');
    await runner.start('quick');
  }

  return (
    <>
      <div className="relative flex max-h-1/2 shrink-0 flex-col gap-2 overflow-y-auto border-b border-line p-2 md:p-3 short:max-h-none short:py-1">
        <div className="flex flex-wrap items-center gap-2">
          {!isFixed && (
            <Select
              label="Number of levels"
              hideLabel
              placeholder={counted(names.length, 'level')}
              options={COUNTS}
              value={names.length}
              onChange={(count) =>
                setCuts('changing the number of levels', {
                  names: numbered(count).map((name, level) => names[level] ?? name),
                  shares: undefined,
                })
              }
            />
          )}
          <Button onPress={() => setCuts('the equal shares', { shares: undefined })}>Equal shares</Button>
          <Button
            variant="primary"
            className="sm:ml-auto"
            isDisabled={busy || stale}
            onPress={() => void attempt(makeLevels)}
          >
            Make levels and train
          </Button>
        </div>
        <CutSlider order={order} cuts={cuts} names={names} onChange={setDragged} onChangeEnd={moveCuts} />
        {isFixed ? (
          <p className="text-xs text-muted">
            The levels are those of your scale. Pictures that you labelled keep their labels.
          </p>
        ) : (
          <div className="flex flex-wrap gap-1.5">
            {names.map((name, level) => (
              <input
                key={level}
                aria-label={`Name of level ${level + 1}`}
                className="control h-8! w-auto! flex-1 basis-12 px-2! text-center"
                value={name}
                onChange={({ target: { value: typed } }) =>
                  session.set(({ project: { cuts } }) => ({
                    project: { cuts: { ...cuts, names: names.with(level, typed) } },
                  }))
                }
              />
            ))}
          </div>
        )}
      </div>
      <OrderGrid
        label="The order, lowest first"
        sections={sections}
        levelCount={names.length}
        tileOf={(item) => ({ key: item.id, source: sourceOf(item), name: item.name })}
        cursor={cursor}
        onCursor={(place) => setCursorId(order[place].id)}
        onOpen={cutAt}
      />
      <div className="flex h-12 shrink-0 items-center justify-center gap-2 border-t border-line px-2 text-sm text-muted">
        {cursor < 0 ? (
          'Drag a cut, or choose a picture to cut at.'
        ) : (
          <>
            <Button size="small" onPress={() => cutAt(cursor)}>
              Start a level here
            </Button>
            <Button size="small" variant="quiet" onPress={() => inspect(order[cursor].id, order)}>
              Look closer
            </Button>
          </>
        )}
      </div>
    </>
  );
}
