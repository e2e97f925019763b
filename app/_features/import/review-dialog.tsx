'use client';
import { useCallback, useState, type ReactElement } from 'react';
import { useImport, type Asked, type Draft } from '@/app/_state/imports';
import { readSamples, withChoice, type Question, type ReadSettings } from '@/lib/ordinal';
import { counted } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { Disclosure } from '@/lib/ui/disclosure';
import { Notice } from '@/lib/ui/notice';
import { RadioCards } from '@/lib/ui/radio-cards';
import { useLoaded } from '@/lib/ui/use-loaded';
import { LabelPreview } from './label-preview';
import { LabelSources } from './label-sources';

function keyOf({ kind, file }: Question): string {
  return `${kind}:${file}`;
}

function Review({ question: draft, finish }: Asked<Draft, Draft>): ReactElement {
  const [settings, setSettings] = useState(draft.settings);
  // An answered question is not asked again by the reader, but stays here so that the answer can be changed.
  const [answers, setAnswers] = useState<ReadonlyMap<string, { question: Question; choice: number }>>(new Map());
  const [last, setLast] = useState(draft.parsed);
  const { value: fresh, failure } = useLoaded(
    useCallback(
      async () => (settings === draft.settings ? draft.parsed : readSamples(draft.files, settings)),
      [draft, settings],
    ),
  );
  const parsed = fresh ?? last;
  const open = parsed.questions.filter((question) => question.kind !== 'order' && !answers.has(keyOf(question)));
  const questions = [...answers.values(), ...open.map((question) => ({ question, choice: 0 }))];
  const total = parsed.samples.length + parsed.unlabelled.length;

  function change(next: ReadSettings): void {
    setLast(parsed);
    setSettings(next);
  }
  function answer(question: Question, choice: number): void {
    setAnswers(new Map(answers).set(keyOf(question), { question, choice }));
    change(withChoice(settings, question.choices[choice]));
  }

  return (
    <Dialog
      wide
      title="Check the labels"
      onClose={() => finish()}
      actions={
        <>
          <Button onPress={() => finish()}>Cancel</Button>
          <Button variant="primary" isDisabled={!fresh} onPress={() => finish({ ...draft, settings, parsed })}>
            {settings.partial ? 'Continue' : `Add ${counted(total, 'picture')}`}
          </Button>
        </>
      }
    >
      {questions.slice(0, 12).map(({ question, choice }) => (
        <RadioCards
          key={keyOf(question)}
          label={question.message}
          className="wrap-anywhere"
          options={question.choices.flatMap(({ label, settings }, index) =>
            // A project keeps each rating as it is.
            settings.ratings === 'each' ? [] : { value: String(index), label },
          )}
          value={String(choice)}
          onChange={(value) => answer(question, Number(value))}
        />
      ))}
      {failure && <Notice tone="error">{failure}</Notice>}
      <div aria-busy={!fresh}>
        <LabelPreview parsed={parsed} partial={settings.partial} />
      </div>
      <Disclosure title="Choose where labels and subjects come from" defaultExpanded={questions.length === 0}>
        <LabelSources parsed={parsed} settings={settings} onChange={change} />
      </Disclosure>
    </Dialog>
  );
}

/** How an import's labels were read, and the means to correct that before anything is added. */
export function ReviewDialog(): ReactElement | null {
  const review = useImport((state) => state.review);
  return review ? <Review {...review} /> : null;
}
