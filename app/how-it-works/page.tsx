import type { Metadata } from 'next';
import type { ReactElement } from 'react';
import { Idea } from '@/app/_features/explainer/idea';
import { LossDemo } from '@/app/_features/explainer/loss-demo';
import { PhiDemo } from '@/app/_features/explainer/phi-demo';
import { SiteFrame } from '@/app/_shell/site-frame';

export const metadata: Metadata = { title: 'How it works' };

export default function Page(): ReactElement {
  return (
    <SiteFrame>
      <div className="page flex flex-col gap-10 sm:gap-14">
        <div className="flex flex-col gap-4">
          <h1 className="title">One score, then rounding</h1>
          <p className="max-w-3xl text-muted sm:text-lg">
            Levels have an order, so Rung lays them along a ruler. A network gives each picture one place on it, and the
            answer is the nearest level.
          </p>
          <Idea />
          <p className="max-w-3xl text-muted">
            On a ruler, calling a ripe banana soft is a near miss, and calling it brown a far one. A plain classifier is
            never told that. And the thresholds between levels need no learning: they are the natural ones, 0.5, 1.5,
            2.5. The two figures below show why that works, on the code that trains your models.
          </p>
        </div>
        <section className="flex flex-col gap-4">
          <h2 className="heading">Any thresholds become natural ones</h2>
          <p className="max-w-3xl text-muted">
            Fixed thresholds cost nothing. Wherever the best ones lie, a bent line φ carries each of them to its natural
            place, and no answer changes. φ is the last layer of every Rung model. Drag the thresholds and the score.
          </p>
          <PhiDemo />
        </section>
        <section className="flex flex-col gap-4">
          <h2 className="heading">Every metric has its own loss</h2>
          <p className="max-w-3xl text-muted">
            A metric is what each wrong answer costs you. That cost is a staircase, which gives training no slope to
            follow. Since the steps stay put, each can be swapped for a smooth ramp. Their sum is the loss: convex, and
            never below the cost.
          </p>
          <LossDemo />
        </section>
        <p className="max-w-3xl text-sm text-muted">
          The natural thresholds and φ come from{' '}
          <a className="link" href="https://doi.org/10.1007/s11063-022-11073-4" rel="noreferrer">
            A Natural Threshold Model for Ordinal Regression
          </a>
          , in Neural Processing Letters. The losses are Rung’s own, in the manner of Lin and Li’s cost-sensitive
          reduction.
        </p>
      </div>
    </SiteFrame>
  );
}
