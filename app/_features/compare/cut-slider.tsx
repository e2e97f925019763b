'use client';
import type { ReactElement } from 'react';
import { Slider, SliderThumb, SliderTrack } from 'react-aria-components/Slider';
import type { LabelledItem } from '@/lib/studio';
import { OrderStrip } from './order-strip';

interface CutSliderProps {
  order: readonly LabelledItem[];
  cuts: number[];
  names: readonly string[];
  onChange: (cuts: number[]) => void;
  onChangeEnd: (cuts: number[]) => void;
}

/** The order, with a handle on each cut through it. */
export function CutSlider({ order, cuts, names, onChange, onChangeEnd }: CutSliderProps): ReactElement {
  return (
    <Slider
      aria-label="Pictures below the cut"
      minValue={0}
      maxValue={order.length}
      value={cuts}
      className="px-3"
      onChange={onChange}
      onChangeEnd={onChangeEnd}
    >
      <SliderTrack className="py-1.5">
        <OrderStrip order={order} />
        {cuts.map((_, cut) => (
          <SliderThumb
            key={cut}
            index={cut}
            aria-label={`Between ${names[cut]} and ${names[cut + 1]}`}
            className="top-1/2 flex h-15 w-6 cursor-ew-resize justify-center rounded data-focus-visible:focus-ring"
          >
            <span className="w-2 rounded-full bg-accent ring-2 ring-surface" />
          </SliderThumb>
        ))}
      </SliderTrack>
    </Slider>
  );
}
