'use client';
import { useMemo, type ReactElement } from 'react';
import { usePictures, useProject } from '@/app/_state/project';
import { readinessOf } from '@/lib/studio';
import { RunResults } from '../results/run-results';
import { Advanced } from '../training/advanced';
import { FacesOffer } from '../training/faces-offer';
import { MetricPicker } from '../training/metric-picker';
import { RunControl } from '../training/run-control';
import { Step } from './step';

export function TrainStep(): ReactElement {
  const project = useProject((state) => state.project);
  const pictures = usePictures();
  const readiness = useMemo(() => readinessOf(project, pictures), [project, pictures]);
  return (
    <Step number={2} title="Train" lead="It runs on this device, and then tells you how far to trust it.">
      <MetricPicker {...readiness} />
      <Advanced />
      <FacesOffer />
      <RunControl {...readiness} />
      <RunResults />
    </Step>
  );
}
