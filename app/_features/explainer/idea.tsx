'use client';
import { useEffect, useState, type ReactElement } from 'react';
import { drawBanana } from '@/app/_components/bananas/banana';
import { levelOf } from '@/lib/ordinal';
import { seeded } from '@/lib/ordinal/basics';
import { BlobImage } from '@/lib/ui/blob-image';
import { classes } from '@/lib/ui/classes';
import { LABELS, SCORE_RANGE, signed } from './levels';
import { Slider } from './slider';

/** Every banana has the same shape and table, so that only its ripeness differs. */
const SEED = 3;

function Banana({ ripeness, alt }: { ripeness: number; alt: string }): ReactElement {
  const [picture, setPicture] = useState<Blob>();
  useEffect(() => {
    let wanted = true;
    void drawBanana(ripeness, seeded(SEED)).then((drawn) => wanted && setPicture(drawn));
    return () => void (wanted = false);
  }, [ripeness]);
  return (
    <span className="block aspect-square w-full overflow-hidden rounded-lg bg-sunken">
      {picture && <BlobImage blob={picture} alt={alt} className="size-full" />}
    </span>
  );
}

/** The whole method without a formula: a picture gets a place on a ruler, and the nearest level is the answer. */
export function Idea(): ReactElement {
  const [score, setScore] = useState(2.3);
  const answer = levelOf(score, LABELS.length);
  return (
    <div className="card grid grid-cols-1 items-center gap-6 p-3 sm:p-6 md:grid-cols-[1fr_4fr] md:gap-10">
      <div className="flex items-center gap-4 md:flex-col md:gap-2">
        <div className="w-28 shrink-0 md:w-full">
          <Banana ripeness={score} alt="A banana to be judged" />
        </div>
        <p role="status" className="text-sm md:text-center">
          This banana scores <b className="tabular-nums">{signed(score, 1)}</b>. The nearest level is {answer}:{' '}
          <b>{LABELS[answer]}</b>.
        </p>
      </div>
      <div className="flex flex-col gap-2">
        <ol className="grid grid-cols-5 text-center text-xs sm:text-sm">
          {LABELS.map((label, level) => (
            <li
              key={label}
              className={classes(
                'flex flex-col gap-1 rounded-xl p-1 sm:p-3',
                level === answer ? 'bg-accent-soft font-bold' : 'text-muted',
              )}
            >
              <Banana ripeness={level} alt="" />
              {level}: {label}
            </li>
          ))}
        </ol>
        <Slider
          label="Drag to ripen the banana"
          marker
          domain={SCORE_RANGE}
          step={0.1}
          values={[score]}
          onChange={([moved]) => setScore(moved)}
        />
      </div>
    </div>
  );
}
