'use client';
import type { ReactElement } from 'react';
import { Slider as AriaSlider, SliderThumb, SliderTrack } from 'react-aria-components/Slider';
import { classes } from '@/lib/ui/classes';

interface SliderProps {
  label: string;
  /** One name for each thumb, where there are several. */
  thumbs?: string[];
  domain: readonly [number, number];
  step: number;
  values: number[];
  /** The score's marker, rather than a threshold's. */
  marker?: boolean;
  onChange: (values: number[]) => void;
}

/** A track that spans a plot's horizontal axis, so that each thumb sits under what it moves. */
export function Slider({ label, thumbs, domain, step, values, marker, onChange }: SliderProps): ReactElement {
  return (
    <AriaSlider
      aria-label={label}
      minValue={domain[0]}
      maxValue={domain[1]}
      step={step}
      value={values}
      onChange={onChange}
    >
      <SliderTrack className="h-8 cursor-pointer">
        <div className="absolute inset-x-0 top-3.5 h-1 rounded-full bg-line" />
        {values.map((_, index) => (
          <SliderThumb
            key={index}
            index={index}
            aria-label={thumbs?.[index]}
            className={classes(
              'top-1/2 size-6 cursor-grab border-2 data-dragging:cursor-grabbing data-focus-visible:focus-ring',
              marker ? 'rounded-full border-ink bg-marker' : 'rounded-lg border-surface bg-accent',
            )}
          />
        ))}
      </SliderTrack>
      <p aria-hidden className="-mt-0.5 text-xs text-muted">
        {label}
      </p>
    </AriaSlider>
  );
}
