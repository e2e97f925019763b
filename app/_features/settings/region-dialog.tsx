'use client';
import { useCallback, useState, type ReactElement } from 'react';
import { ReactCrop, type PercentCrop } from 'react-image-crop';
import { changeSettings } from '@/app/_state/actions';
import { session, useItems } from '@/app/_state/studio';
import type { Box } from '@/lib/ordinal';
import { readPreview } from '@/lib/studio';
import { BlobImage } from '@/lib/ui/blob-image';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { Notice } from '@/lib/ui/notice';
import { useLoaded } from '@/lib/ui/use-loaded';
import 'react-image-crop/dist/ReactCrop.css';

const MIDDLE: Box = { x: 0.15, y: 0.15, width: 0.7, height: 0.7 };

function cropOf({ x, y, width, height }: Box): PercentCrop {
  return { unit: '%', x: 100 * x, y: 100 * y, width: 100 * width, height: 100 * height };
}

/** A drag can end a hair outside the picture, which a run would refuse. */
function regionOf(crop: PercentCrop): Box {
  const [x, y] = [crop.x, crop.y].map((start) => Math.max(0, start / 100));
  return { x, y, width: Math.min(1 - x, crop.width / 100), height: Math.min(1 - y, crop.height / 100) };
}

export default function RegionDialog({ onClose }: { onClose: () => void }): ReactElement {
  const pictures = useItems();
  const [crop, setCrop] = useState(() => cropOf(session.contents.project.settings.region ?? MIDDLE));
  const [turn, setTurn] = useState(0);
  const { hash = '', name = '' } = pictures.at(turn % pictures.length) ?? {};
  const { value, failure } = useLoaded(useCallback(() => readPreview(hash), [hash]));

  function finish(region: Box | undefined): void {
    changeSettings({ region });
    onClose();
  }

  return (
    <Dialog
      title="The part to look at"
      onClose={onClose}
      actions={
        <>
          <Button variant="quiet" onPress={() => setTurn(turn + 1)}>
            Another picture
          </Button>
          <Button onPress={() => finish(undefined)}>Whole picture</Button>
          <Button
            variant="primary"
            isDisabled={crop.width < 2 || crop.height < 2}
            onPress={() => finish(regionOf(crop))}
          >
            Use this part
          </Button>
        </>
      }
    >
      <p className="text-sm text-muted">
        For a fixed camera, where the thing is always in the same place. The region is saved in the model and applies to
        every picture. Drag it, or move it and its corners with the arrow keys.
      </p>
      {failure && <Notice tone="error">{failure}</Notice>}
      <div className="grid min-h-64 shrink-0 place-items-center">
        {value && (
          <ReactCrop crop={crop} keepSelection style={{ maxHeight: '50dvh' }} onChange={(_, next) => setCrop(next)}>
            <BlobImage blob={value.blob} alt={name} />
          </ReactCrop>
        )}
      </div>
    </Dialog>
  );
}
