'use client';
import { useState, type ReactElement } from 'react';
import { keptPictures, useProject } from '@/app/_state/project';
import { Button } from '@/app/_ui/button';
import { FileInput } from '@/app/_ui/file-input';
import { Banana, Camera, FolderUp, ImagePlus, Images } from '@/app/_ui/icons';
import { AssistButton } from '../assist/assist-button';
import { loadExample } from '../example/example';
import { Gallery } from '../gallery/gallery';
import { useGallery } from '../gallery/selection';
import { BurstDialog } from '../import/burst-dialog';
import { ImportStatus } from '../import/import-status';
import { takeFiles } from '../import/take-files';
import { useImport } from '../import/tasks';
import { OrderNotice } from '../scale-editor/order-notice';
import { ScaleButton } from '../scale-editor/scale-button';
import { Step } from './step';

function Welcome(): ReactElement {
  const busy = useImport(({ count }) => count > 0);
  return (
    <div className="flex flex-col items-center gap-3 rounded-xl border border-dashed border-edge/70 bg-sunken px-4 py-10 text-center">
      <Images strokeWidth={1.1} className="size-14 text-accent" />
      <p className="font-display text-xl font-semibold">Drop pictures, a folder or a zip here</p>
      <p className="max-w-lg text-sm text-muted">
        Put each level in a folder of its own, or add a table of file names and labels beside the pictures. Unlabelled
        pictures are welcome too: name your levels, and label them here.
      </p>
      <div className="mt-2 flex flex-wrap justify-center gap-2">
        <Button icon={Banana} isDisabled={busy} onPress={loadExample}>
          Load an example
        </Button>
        <ScaleButton />
      </div>
    </div>
  );
}

export function CollectStep(): ReactElement {
  const empty = useProject((state) => keptPictures(state).length === 0 && state.project.levels.length === 0);
  const canUndo = useProject(({ undo, redo }) => undo.length + redo.length > 0);
  const [filming, setFilming] = useState(false);
  return (
    <Step number={1} title="Collect" lead="Pictures of each level. Twenty a level is a good start.">
      <div className="flex flex-wrap gap-2">
        <FileInput
          label="Add pictures"
          icon={ImagePlus}
          variant={empty ? 'primary' : 'secondary'}
          multiple
          onFiles={takeFiles}
        />
        <FileInput label="Add a folder" icon={FolderUp} directory onFiles={takeFiles} />
        <Button icon={Camera} onPress={() => setFilming(true)}>
          Record bursts
        </Button>
        <AssistButton />
      </div>
      <ImportStatus />
      <OrderNotice />
      {empty && !canUndo ? <Welcome /> : <Gallery />}
      {filming && <BurstDialog levelId={useGallery.getState().filter} onClose={() => setFilming(false)} />}
    </Step>
  );
}
