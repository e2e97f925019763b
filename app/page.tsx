import type { ReactElement } from 'react';
import { AgePredictor } from './_features/age/age-predictor';
import { Introduction } from './_features/age/introduction';

export default function Page(): ReactElement {
  return (
    <div className="page flex flex-col gap-6 sm:gap-8">
      <div>
        <h1 className="title">How old does a face look?</h1>
        <p className="mt-2 max-w-2xl text-muted sm:text-lg">
          A steady estimate with an honest interval, worked out in your browser.
        </p>
      </div>
      <AgePredictor />
      <Introduction />
    </div>
  );
}
