'use client';
import type { ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { DropZone } from '@/lib/ui/drop-zone';
import { ArrowLeft, Check, Download, Sparkles } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { ModelPending, useModel } from '@/lib/embed';
import { counted } from '@/lib/ordinal/wording';
import { downloadYours } from './download-yours';
import { AdaptedFigures } from './adapted-figures';
import { ExampleCard } from './example-card';
import { ExampleSources } from './example-sources';
import { useAdapted } from './use-adapted';
import { ageOf, useExamples } from './use-examples';

const TITLE = 'Make the age model yours';

interface MakeItYoursProps {
  /** Closed, it keeps its photos and their ages. */
  isOpen: boolean;
  onClose: () => void;
  onUse: (model: Blob) => void;
}

/** From a few photos with ages to an adapted age model. */
export default function MakeItYours({ isOpen, onClose, onUse }: MakeItYoursProps): ReactElement {
  const { model, error, retry } = useModel('age');
  const examples = useExamples(model);
  const { state, start, reset } = useAdapted(model);

  if (state.status !== 'idle') {
    const adapted = state.status === 'done' ? state.adapted : undefined;
    const actions = (
      <>
        <Button variant="quiet" icon={ArrowLeft} className="mr-auto" onPress={reset}>
          Back
        </Button>
        <Button icon={Download} isDisabled={!adapted} onPress={() => adapted && downloadYours(adapted.file)}>
          Download
        </Button>
        <Button variant="primary" icon={Check} isDisabled={!adapted} onPress={() => adapted && onUse(adapted.file)}>
          Use it
        </Button>
      </>
    );
    return (
      <Dialog key="result" title={TITLE} isOpen={isOpen} onClose={onClose} actions={actions}>
        {state.status === 'done' ? (
          <AdaptedFigures {...state.adapted} />
        ) : (
          <ProgressBar label="Adapting to your photos" value={state.fraction} />
        )}
      </Dialog>
    );
  }

  const faces = examples.all.filter(({ result }) => result?.kind === 'predicted');
  const lacking = faces.filter((example) => ageOf(example) === undefined).length;
  const obstacle = examples.all.some(({ result }) => !result)
    ? 'Looking for the faces…'
    : faces.length === 0
      ? 'Add a photo of a face.'
      : lacking > 0 && `${counted(lacking, 'photo needs', 'photos need')} an age.`;
  const actions = (
    <>
      <p id="yours-hint" aria-live="polite" className="self-center text-sm text-muted">
        {obstacle || `${counted(faces.length, 'photo is', 'photos are')} ready.`}
      </p>
      <Button
        variant="primary"
        icon={Sparkles}
        aria-describedby="yours-hint"
        isDisabled={Boolean(obstacle)}
        onPress={() => start(faces)}
      >
        Adapt
      </Button>
    </>
  );
  return (
    <Dialog key="photos" title={TITLE} wide isOpen={isOpen} onClose={onClose} actions={actions}>
      <DropZone hint="Drop photos to add them" onFiles={examples.add} className="flex flex-col gap-4">
        <p className="text-sm text-muted">
          Give a few photos of yourself or your family, each with the true age. About six of each person, from different
          years, is a good start. They never leave this device. Each time, adapting starts from the original model.
        </p>
        {state.failure && (
          <Notice tone="error" title="The model could not be adapted">
            {state.failure}
          </Notice>
        )}
        <ExampleSources add={examples.add} addShot={examples.addShot} />
        {examples.repeated.length > 0 && <Notice>Already added: {examples.repeated.join(', ')}.</Notice>}
        {!model && <ModelPending name="the age model" error={error} retry={retry} />}
        {examples.all.length > 0 && (
          <ul
            aria-label="Your photos"
            className="grid grid-cols-[repeat(auto-fill,minmax(7.5rem,1fr))] gap-x-3 gap-y-4"
          >
            {examples.all.map((example) => (
              <ExampleCard
                key={example.hash ?? example.file.name}
                example={example}
                scale={model?.scale}
                setAge={examples.setAge}
                remove={examples.remove}
              />
            ))}
          </ul>
        )}
      </DropZone>
    </Dialog>
  );
}
