'use client';
import { useState, type ReactElement } from 'react';
import { useKeys } from '@/app/_components/keys/use-keys';
import { LevelButtons } from '@/app/_components/level-buttons';
import { givenAt, labelItems } from '@/app/_state/actions';
import { learnSoon } from '@/app/_state/learning';
import { notify, session, useProject } from '@/app/_state/studio';
import type { Box, Place } from '@/lib/ordinal/basics';
import { counted } from '@/lib/ordinal/wording';
import { addBoxes, baseName, labelText, setOnItems, type BoxedPicture, type Given } from '@/lib/studio';
import { Button, IconButton } from '@/lib/ui/button';
import { Check, Hand, Plus, Trash2, ZoomIn, ZoomOut } from '@/lib/ui/icons';
import { BoxStage, type ShownBox } from './box-stage';
import { moved, resized } from './dragging';
import { useProposals, type Proposal } from './use-proposals';

const MOST_ZOOM = 8;
/** An arrow's step, as a share of what is in view. */
const STEP = 0.01;
const ARROWS: Record<string, [x: number, y: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};
const FIRST_BOX: Box = { x: 0.4, y: 0.4, width: 0.2, height: 0.2 };

/** It trains, and counts in no figure, since the model has put it into the person's mind. */
function proposed({ region, level }: Proposal): Given & { region: Box } {
  return { region, ...(level !== undefined && { ...givenAt({ level }), picked: true }) };
}

export function BoxEditor({ picture, onTurn }: { picture: BoxedPicture; onTurn: (by: number) => void }): ReactElement {
  const project = useProject();
  const { id, hash, name, complete, boxes } = picture;
  const [chosenKey, choose] = useState<number>();
  const [zoom, setZoom] = useState(1);
  const [isPanning, setPanning] = useState(false);
  const [declined, setDeclined] = useState<readonly Box[]>([]);
  const proposals = useProposals(picture).filter(({ region }) => !declined.includes(region));
  const shown: ShownBox[] = [
    ...boxes.map(({ id: key, region, label }) => ({ key, region, label: label && labelText(project, label) })),
    ...proposals.map(({ key, region, level }) => ({
      key,
      region,
      label: project.levels[level ?? -1]?.label,
      isProposal: true,
    })),
  ];
  const chosen = shown.find(({ key }) => key === chosenKey);
  const proposal = proposals.find(({ key }) => key === chosenKey);
  const unlabelled = boxes.filter(({ label }) => !label);
  const needLabels = `${counted(unlabelled.length, 'box needs', 'boxes need')} a label`;

  function add(text: string, drawn: Parameters<typeof addBoxes>[2]): void {
    const step = session.edit(`${text} on ${baseName(name)}`, (contents) => addBoxes(contents, id, drawn), [id]);
    choose(step && drawn.length === 1 ? session.contents.project.lastItemId : undefined);
  }
  function draw(region: Box, former?: ShownBox): void {
    if (!former) add('drawing a box', [{ region }]);
    else if (proposal) add('correcting a proposed box', [{ ...proposed(proposal), region }]);
    else session.edit(`changing a box on ${baseName(name)}`, () => setOnItems([former.key], { region }), [id]);
  }
  /** A box does not stay chosen, or a key that was meant for the next one would overwrite its label. */
  function label(place: Place): void {
    if (proposal) add('accepting a box', [{ region: proposal.region, ...givenAt(place), picked: true }]);
    else if (chosen) labelItems([chosen.key], place);
    choose(unlabelled.find((box) => box.id !== chosenKey)?.id);
  }
  function remove(): void {
    if (proposal) setDeclined([...declined, proposal.region]);
    else if (chosen)
      session.edit(`removing a box on ${baseName(name)}`, () => setOnItems([chosen.key], { removed: true }), [id]);
    choose(undefined);
  }
  function acceptAll(): void {
    if (proposals.length > 0) add(`accepting ${counted(proposals.length, 'box', 'boxes')}`, proposals.map(proposed));
  }
  function markComplete(): void {
    if (!complete && unlabelled.length > 0) return notify(`Not complete yet: ${needLabels}. Label or remove each.`);
    if (!complete && proposals.length > 0)
      return notify('Not complete yet: accept the dashed boxes, or remove those that are wrong.');
    const text = `marking ${baseName(name)} as ${complete ? 'not ' : ''}complete`;
    session.edit(text, () => setOnItems([id], { complete: !complete || undefined }), [id]);
    if (complete) return;
    learnSoon(false);
    onTurn(1);
  }
  const addOne = (): void =>
    draw(boxes.length > 0 ? moved(boxes[boxes.length - 1].region, { x: 0.05, y: 0.05 }) : FIRST_BOX);

  useKeys('boxes', {
    move(key, { shiftKey }) {
      const [x, y] = ARROWS[key].map((way) => (way * STEP) / zoom);
      if (chosen) draw((shiftKey ? resized : moved)(chosen.region, { x, y }), chosen);
    },
    add: addOne,
    remove,
    none: () => choose(undefined),
    accept: acceptAll,
    complete: markComplete,
    turn: (key) => onTurn(key === 'pageup' ? -1 : 1),
    zoom: () => setZoom(zoom < MOST_ZOOM / 2 ? 2 * zoom : 1),
  });

  const hint =
    unlabelled.length > 0
      ? `${needLabels}.`
      : proposals.length > 0
        ? 'Dashed boxes are the model’s. They count only once you accept them.'
        : complete
          ? 'Complete: the model takes all else here for background.'
          : 'Drag a box around every object, then mark the picture as complete.';
  return (
    <div className="flex min-h-0 flex-1 flex-col short:flex-row">
      <BoxStage
        {...{ hash, name, chosen, zoom }}
        boxes={shown}
        isPanning={isPanning && zoom > 1}
        onChoose={(box) => choose(box?.key)}
        onDraw={draw}
      />
      <div className="flex shrink-0 flex-col gap-1.5 p-2 short:w-72 short:overflow-y-auto">
        <p role="status" className="grid h-8 place-items-center text-center text-xs text-muted sm:h-4 short:h-8">
          {hint}
        </p>
        <div className={chosen ? undefined : 'opacity-50'} inert={!chosen}>
          <LevelButtons
            verb="Label the box as"
            scale={project}
            chosen={boxes.find((box) => box.id === chosenKey)?.label?.level}
            isActive={chosen !== undefined}
            onChoose={label}
          />
        </div>
        <div className="flex flex-wrap items-center gap-1">
          <IconButton size="small" icon={Plus} label="Add a box" onPress={addOne} />
          <IconButton size="small" icon={Trash2} label="Remove the box" isDisabled={!chosen} onPress={remove} />
          <IconButton
            size="small"
            icon={ZoomOut}
            label="Zoom out"
            isDisabled={zoom === 1}
            onPress={() => setZoom(zoom / 2)}
          />
          <IconButton
            size="small"
            icon={ZoomIn}
            label="Zoom in"
            isDisabled={zoom === MOST_ZOOM}
            onPress={() => setZoom(2 * zoom)}
          />
          {zoom > 1 && (
            <IconButton
              size="small"
              icon={Hand}
              variant={isPanning ? 'primary' : 'quiet'}
              label={isPanning ? 'Draw again' : 'Move the picture'}
              onPress={() => setPanning(!isPanning)}
            />
          )}
          <span className="flex-1" />
          {proposals.length > 0 && (
            <Button size="small" onPress={acceptAll}>
              Accept {proposals.length}
            </Button>
          )}
          <Button
            size="small"
            variant={complete ? undefined : 'primary'}
            icon={complete ? undefined : Check}
            onPress={markComplete}
          >
            {complete ? 'Reopen' : 'Complete'}
          </Button>
        </div>
      </div>
    </div>
  );
}
