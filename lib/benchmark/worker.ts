/** The worker of the app's `/bench/` page. */
import { expose } from 'comlink';
import { measureStep } from './step';

export type MeasureStep = typeof measureStep;

expose(measureStep);
