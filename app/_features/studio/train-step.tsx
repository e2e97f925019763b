'use client';
import type { ReactElement } from 'react';
import { Understand } from '../results/understand';
import { Advanced } from '../training/advanced';
import { FacesOffer } from '../training/faces-offer';
import { MetricPicker } from '../training/metric-picker';
import { useReadiness } from '../training/readiness';
import { RunControl } from '../training/run-control';
import { Step } from './step';

export function TrainStep(): ReactElement {
  const readiness = useReadiness();
  return (
    <Step number={2} title="Train" lead="It runs on this device, and then tells you how far to trust it.">
      <MetricPicker {...readiness} />
      <Advanced />
      <FacesOffer />
      <RunControl {...readiness} />
      <Understand />
    </Step>
  );
}
