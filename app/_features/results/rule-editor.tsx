'use client';
import type { ReactElement } from 'react';
import { session, useProject, useRunModel } from '@/app/_state/studio';
import type { Rule, Scale } from '@/lib/ordinal';
import { isWanted, rulesFor, verdictOf } from '@/lib/ordinal/basics';
import { costText, fineShare, grouped, promiseText } from '@/lib/ordinal/wording';
import { ruleOnRun, setAbout, tryRule, type About, type Run, type ScoredItem } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { DraftInput } from '@/lib/ui/draft-input';
import { Notice } from '@/lib/ui/notice';
import { Select } from '@/lib/ui/select';
import { PictureCards } from './picture-cards';
import { RuleCurve } from './rule-curve';

type Wanted = NonNullable<About['rule']>;

const SIDES = [
  { value: 'atLeast', label: 'at least' },
  { value: 'atMost', label: 'at most' },
] as const;

/** The validation pictures on each side of the cut: the mistakes first, and then those nearest to it. */
function Sides({ rule, scored, scale }: { rule: Rule; scored: readonly ScoredItem[]; scale: Scale }): ReactElement {
  const nearest = scored.toSorted((a, b) => Math.abs(a.score - rule.cut) - Math.abs(b.score - rule.cut));
  return (
    <div className="@container">
      <div className="grid gap-x-8 gap-y-4 @2xl:grid-cols-2">
        {(['no', 'yes'] as const).map((verdict) => {
          const own = nearest.filter(({ score }) => verdictOf(rule, { score, novelty: 0 }) === verdict);
          const wrong = own.filter((each) => isWanted(scale, rule, each.truth) === (verdict === 'no'));
          const [title, mistakes] = verdict === 'no' ? ['Cleared', 'missed'] : ['Flagged', 'false alarms'];
          return (
            <div key={verdict} className="flex min-w-0 flex-col gap-2">
              <h3 className="text-sm">
                <b className="font-semibold">
                  {title}: {grouped(own.length)}
                </b>
                {wrong.length > 0 && `. The ${mistakes} (${grouped(wrong.length)}) come first.`}
              </h3>
              <PictureCards label={title} scored={[...new Set([...wrong, ...own])]} scale={scale} page={6} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** Typed as `2.5`, `2,5` or `2.5%`. */
function percentOf(text: string): number | undefined {
  const percent = Number(text.replace(',', '.').replace('%', ''));
  return percent > 0 && percent < 100 ? Number((percent / 100).toPrecision(3)) : undefined;
}

interface RuleEditorProps {
  run: Run;
  scored: readonly ScoredItem[];
  /** A rule that is not saved yet. It outlasts the tab. */
  drafting: [About['rule'], (draft: About['rule']) => void];
}

export function RuleEditor({ run, scored, drafting: [draft, setDraft] }: RuleEditorProps): ReactElement {
  const { scale, levelIds } = run;
  const model = useRunModel();
  const kept = useProject().about?.rule;
  const usual: Wanted = { side: 'atLeast', levelId: levelIds[levelIds.length >> 1], maxMiss: 0.05 };
  const wanted = [draft, kept].find((each) => each && levelIds.includes(each.levelId)) ?? usual;
  const options = ruleOnRun(wanted, run);
  if (!model || !options) return <Notice>A rule needs this run’s model, which is not in use.</Notice>;
  const { rule, refusal } = tryRule(model, options);
  const isKept = kept?.side === wanted.side && kept.levelId === wanted.levelId && kept.maxMiss === wanted.maxMiss;
  const change = (fields: Partial<Wanted>): void => setDraft({ ...wanted, ...fields });
  const choices = (side: Wanted['side']): string[] => (side === 'atLeast' ? levelIds.slice(1) : levelIds.slice(0, -1));
  function keep(next?: Wanted): void {
    session.edit(`${next ? 'saving' : 'removing'} the rule`, (contents) => setAbout(contents, { rule: next }));
    setDraft(next ? undefined : wanted);
  }
  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-wrap items-end gap-x-4 gap-y-2">
        <Select
          label="Flag all that are"
          options={SIDES}
          value={wanted.side}
          onChange={(side) =>
            change({
              side,
              levelId: choices(side).includes(wanted.levelId)
                ? wanted.levelId
                : choices(side)[(levelIds.length - 1) >> 1],
            })
          }
        />
        <Select
          label="The level"
          className="max-w-48"
          options={choices(wanted.side).map((value) => ({ value, label: scale.levels[levelIds.indexOf(value)].label }))}
          value={wanted.levelId}
          onChange={(levelId) => change({ levelId })}
        />
        <label className="flex w-28 flex-col gap-1.5 text-sm font-semibold">
          Miss at most
          <DraftInput
            label="Miss at most"
            inputMode="decimal"
            className="control font-normal"
            value={fineShare(wanted.maxMiss)}
            onCommit={(text) => change({ maxMiss: percentOf(text) ?? wanted.maxMiss })}
          />
        </label>
        <Button variant="primary" isDisabled={!rule || isKept} onPress={() => keep(wanted)}>
          {isKept ? 'Saved' : 'Save the rule'}
        </Button>
        {kept && (
          <Button variant="quiet" onPress={() => keep()}>
            Remove the rule
          </Button>
        )}
      </div>
      {rule ? (
        <>
          <p role="status" className="text-sm wrap-anywhere">
            <b className="font-semibold">{promiseText(rule)}</b> {costText(rule)}
          </p>
          <RuleCurve rules={rulesFor(model, options)} rule={rule} onChange={(maxMiss) => change({ maxMiss })} />
          <p className="text-xs text-muted">
            The promise holds on average, for pictures like these. An unfamiliar picture is never cleared. A saved rule
            goes into the model, its site and its exports, and each new run finds its cut again.
          </p>
          <Sides rule={rule} scored={scored} scale={scale} />
        </>
      ) : (
        <Notice tone="warning" title="This run cannot promise that">
          {refusal}
        </Notice>
      )}
    </div>
  );
}
