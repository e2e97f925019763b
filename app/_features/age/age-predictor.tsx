'use client';
import { useRef, useState, type ReactElement } from 'react';
import { OfflineStatus } from '@/app/_shell/offline/offline-status';
import { ModelPending, Predictor, useModel } from '@/lib/embed';
import { PlainButton } from '@/lib/ui/plain-button';
import { FileInput } from '@/lib/ui/file-input';
import { Download, FolderOpen } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { Select } from '@/lib/ui/select';
import { Examples, type ExampleKind } from './examples';
import { Heading } from './heading';
import { Limits } from './limits';
import { AGE, BANANAS, useSavedModels, type ModelChoice } from '@/app/_state/model-choices';
import { downloadYours } from './yours/download-yours';
import { deleteYours, keepYours, useKeptModel } from './yours/kept-model';
import { YoursButton } from './yours/yours-button';

const YOURS = { id: 'yours', name: 'Age, made yours' };

/** The predictor with the age model, or with one of the user's own in its place. */
export function AgePredictor(): ReactElement {
  const saved = useSavedModels();
  const [opened, setOpened] = useState<ModelChoice>();
  const { model: yours, isKept } = useKeptModel();
  const [chosenId, setChosenId] = useState(YOURS.id);
  /** While an example is shown: the model that the user had before it. */
  const [beforeExample, setBeforeExample] = useState<string>();
  const card = useRef<HTMLDivElement>(null);
  const choices = [
    AGE,
    ...(yours ? [{ ...YOURS, source: yours }] : []),
    ...saved,
    ...(opened ? [opened] : []),
    ...(chosenId === BANANAS.id ? [BANANAS] : []),
  ];
  const chosen = choices.find(({ id }) => id === chosenId) ?? AGE;
  const { model, error, retry } = useModel(chosen.source);

  function open([file]: File[]): void {
    setOpened({ id: 'file', name: file.name, source: file });
    setChosenId('file');
  }

  function takeYours(file: Blob): void {
    void keepYours(file);
    setChosenId(YOURS.id);
  }

  const isAge = chosen === AGE || chosen.id === YOURS.id;
  function fitModelTo(kind: ExampleKind): void {
    if (kind === 'banana') setChosenId(BANANAS.id);
    else if (!isAge) setChosenId(AGE.id);
  }
  const examples = (take: (file: File) => void, size: 'large' | 'small'): ReactElement => (
    <Examples
      size={size}
      onPick={(picture, kind) => {
        fitModelTo(kind);
        setBeforeExample(beforeExample ?? chosenId);
        take(picture);
      }}
    />
  );
  function leaveExample(back: boolean): void {
    if (back && beforeExample) setChosenId(beforeExample);
    setBeforeExample(undefined);
  }
  function chooseAge(): void {
    // The button that was pressed is about to go, and would take the focus with it.
    card.current?.focus({ preventScroll: true });
    setChosenId(AGE.id);
  }
  const ownBanana = chosen === BANANAS && !beforeExample && !error;
  const backToAge = chosen !== AGE && (
    <PlainButton size="small" onClick={chooseAge}>
      Use the age model
    </PlainButton>
  );
  return (
    <div className="flex flex-col gap-4">
      <Heading
        kind={isAge ? 'age' : chosen === BANANAS ? 'bananas' : 'own'}
        name={chosen.name}
        scale={model?.scale}
        action={chosen === BANANAS && !error && !ownBanana && backToAge}
      />
      <div ref={card} tabIndex={-1} className="card outline-none">
        <div className="p-3 sm:p-5">
          <Predictor
            model={model}
            modelKey={chosen.source}
            wholePage
            notice={
              ownBanana && (
                <Notice tone="warning" action={backToAge}>
                  Your picture goes to the banana model.
                </Notice>
              )
            }
            onOwnFiles={leaveExample}
            examples={isAge || chosen === BANANAS ? examples : undefined}
            pending={
              chosen === BANANAS && !error ? (
                <ProgressBar label="Drawing bananas, and training a model on them in this tab" />
              ) : (
                <ModelPending
                  name={chosen === AGE ? 'the age model' : chosen.name}
                  error={error}
                  retry={retry}
                  action={backToAge}
                />
              )
            }
          />
        </div>
        <div className="flex flex-wrap items-center gap-2 border-t border-line px-3 py-3 sm:px-6">
          <Select
            label="Model"
            className="max-w-full flex-row items-center gap-3 [&>div]:w-56 [&>div]:min-w-0"
            options={choices.map(({ id, name }) => ({ value: id, label: name }))}
            value={chosen.id}
            onChange={setChosenId}
          />
          <FileInput label="Open a .rung file" variant="quiet" icon={FolderOpen} onFiles={open} />
          <YoursButton onUse={takeYours} />
        </div>
      </div>
      <OfflineStatus />
      {yours && chosen.id === YOURS.id && (
        <Notice
          tone="success"
          title="This is the age model, adapted to your photos"
          action={
            <>
              <PlainButton size="small" icon={Download} onClick={() => downloadYours(yours)}>
                Download your model
              </PlainButton>
              <PlainButton size="small" onClick={chooseAge}>
                Back to the original model
              </PlainButton>
              <PlainButton
                size="small"
                variant="quiet"
                onClick={() => confirm('Delete your adapted model from this browser?') && void deleteYours()}
              >
                Delete it
              </PlainButton>
            </>
          }
        >
          {isKept === false && 'This browser could not store it, so download it before you close this tab.'}
          {isKept && 'This browser keeps the model, but not your photos.'}
        </Notice>
      )}
      {isAge && <Limits />}
      {!isAge && model?.faces && <Notice>This model is not fit for age checks or for decisions about people.</Notice>}
    </div>
  );
}
