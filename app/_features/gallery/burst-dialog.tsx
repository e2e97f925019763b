'use client';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { openScaleEditor } from '@/app/_state/dialogs';
import { summaryOf } from '@/app/_state/import-text';
import { enqueue } from '@/app/_state/imports';
import { attempt, session, useItems, useLevels } from '@/app/_state/studio';
import { CameraControls, CameraView, captureFrame, useCamera } from '@/lib/embed';
import type { Level } from '@/lib/ordinal';
import { addPictures, countLabels, scaleOf } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { CircleDot, Ruler } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { Select } from '@/lib/ui/select';

const FRAMES = 10;
const FRAME_GAP_MS = 250;

/** The frames of a burst are nearly alike, so they count as one subject. A camera that stops ends the burst early. */
async function recordBurst(
  video: HTMLVideoElement,
  level: Level | undefined,
  onFrame: (count: number) => void,
): Promise<void> {
  const subject = `burst-${new Date().toISOString().replace(/\D/g, '')}`;
  const frames: Blob[] = [];
  while (frames.length < FRAMES && video.videoWidth > 0) {
    onFrame(frames.push(await captureFrame(video)));
    await new Promise((resolve) => setTimeout(resolve, FRAME_GAP_MS));
  }
  const rows = frames.map((image, index) => ({
    name: `${subject}-${index + 1}.jpg`,
    image,
    level: level && 0,
    subject,
  }));
  const scale = { levels: level ? [level] : [] };
  enqueue(async (task) => summaryOf(await addPictures(session, { scale, orderIsGuess: false, rows }, task)));
}

export function BurstDialog({ levelId, onClose }: { levelId?: string; onClose: () => void }): ReactElement {
  const levels = useLevels();
  const counts = countLabels({ levels }, useItems());
  const camera = useCamera('environment');
  const [chosen, setChosen] = useState(levelId);
  const [recorded, setRecorded] = useState<number>();
  const level = levels.find(({ id }) => id === chosen);
  // Nothing is recorded under a level that nobody chose.
  const value = level?.id ?? (chosen === '' || levels.length === 0 ? '' : undefined);
  const start = useEffectEvent(() => camera.start());
  useEffect(() => start(), []);

  async function record(): Promise<void> {
    const { video } = camera;
    if (!video || recorded !== undefined) return;
    setRecorded(0);
    await attempt(() => recordBurst(video, level && scaleOf({ levels: [level] }).levels[0], setRecorded));
    setRecorded(undefined);
  }

  return (
    <Dialog
      title="Record with the camera"
      onClose={onClose}
      actions={
        <>
          <Button onPress={onClose}>Done</Button>
          <Button
            variant="primary"
            icon={CircleDot}
            isDisabled={!camera.video || value === undefined}
            isPending={recorded !== undefined}
            onPress={record}
          >
            {recorded === undefined ? 'Record a burst' : `Recording ${recorded} of ${FRAMES}`}
          </Button>
        </>
      }
    >
      {camera.problem ? (
        <Notice
          tone="error"
          title={camera.problem.title}
          action={
            <Button size="small" onPress={() => camera.start()}>
              Try again
            </Button>
          }
        >
          {camera.problem.message}
        </Notice>
      ) : (
        <div className="shrink-0">
          <CameraView camera={camera} />
        </div>
      )}
      <div className="flex flex-wrap items-end gap-2">
        <Select
          label="Record as"
          className="flex-1 basis-40"
          options={[
            ...levels.map(({ id, label }, place) => ({ value: id, label: `${label} (${counts[place]})` })),
            { value: '', label: 'Unlabelled' },
          ]}
          placeholder="Choose a level"
          isDisabled={recorded !== undefined}
          value={value}
          onChange={setChosen}
        />
        {/* They appear once the camera opens. Here they narrow the select, and leave the button under the pointer. */}
        <CameraControls camera={camera} />
        <Button icon={Ruler} isDisabled={recorded !== undefined} onPress={openScaleEditor}>
          {levels.length === 0 ? 'Name the levels' : 'Levels'}
        </Button>
      </div>
      <p className="text-sm text-muted">
        Turn the thing a little while it records. Take three or more bursts a level, each of another thing or in another
        place: a burst counts as one subject when the model is validated.
      </p>
    </Dialog>
  );
}
