import type { Metadata } from 'next';
import type { ReactElement } from 'react';
import { Bench } from '@/app/_features/bench/bench';
import { SiteFrame } from '@/app/_shell/site-frame';

export const metadata: Metadata = { title: 'Benchmark' };

export default function Page(): ReactElement {
  return (
    <SiteFrame>
      <div className="page flex flex-col gap-6">
        <div>
          <h1 className="title">How fast is this device?</h1>
          <p className="mt-2 max-w-3xl text-muted sm:text-lg">
            This runs Rung’s own work on drawn pictures, on the graphics card and on the CPU, and compares a training
            step with the same one in TensorFlow.js. Without a graphics card it takes several minutes. Keep the tab in
            front. Nothing is stored or sent.
          </p>
        </div>
        <Bench />
      </div>
    </SiteFrame>
  );
}
