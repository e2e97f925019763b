import type { ReactElement } from 'react';
import { AgePredictor } from './_features/age/age-predictor';
import { Introduction } from './_features/age/introduction';
import { SiteFrame } from './_shell/site-frame';

export default function Page(): ReactElement {
  return (
    <SiteFrame>
      <div className="page flex flex-col gap-6 sm:gap-8">
        <AgePredictor />
        <Introduction />
      </div>
    </SiteFrame>
  );
}
