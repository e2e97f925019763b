'use client';
import { useRef, useState, type ReactElement } from 'react';
import { fittingLevels } from '@/app/_components/fitting-levels';
import type { Scale } from '@/lib/ordinal';
import type { Place } from '@/lib/ordinal/basics';
import { labelText } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Hash } from '@/lib/ui/icons';
import { levelKeys, takesNumbers, typedPlace } from './table';
import { useKeys } from './use-keys';

interface LabelKeysProps {
  scale: Scale;
  /** Whether there is something to label. */
  isActive: boolean;
  /** On a scale that takes exact numbers, it shows a button for typing one. */
  withButton?: boolean;
  onLabel: (place: Place) => void;
}

/** The digits that give a label. One that is no level's key starts a number, in a field that has the keys meanwhile. */
export function LabelKeys({ scale, isActive, withButton, onLabel }: LabelKeysProps): ReactElement {
  const [typing, setTyping] = useState<{ text: string; from: Element | null }>();
  const owner = useRef<HTMLDivElement>(null);
  const keys = levelKeys(scale);
  const place = typing && typedPlace(scale, typing.text);
  const start = (text: string): void => setTyping({ text, from: document.activeElement });

  function end(given?: Place): void {
    (typing?.from as HTMLElement | null)?.focus({ preventScroll: true });
    setTyping(undefined);
    if (given) onLabel(given);
  }

  function type(text: string): void {
    // Where the other levels take one key, a whole label needs no Enter either.
    const fitting = keys.some(Boolean) ? fittingLevels(scale.levels, text) : [];
    if (fitting.length === 1 && fitting[0].label === text) end(typedPlace(scale, text));
    else setTyping({ text, from: typing?.from ?? null });
  }

  function press(key: string): void {
    if (!isActive) return;
    if (keys.includes(key)) onLabel({ level: keys.indexOf(key) });
    else if (takesNumbers(scale) || fittingLevels(scale.levels, key).length > 0) start(key);
  }

  useKeys('labels', { digit: press }, owner);
  return (
    <div ref={owner} className="contents">
      {withButton && takesNumbers(scale) && (
        <Button
          size="small"
          variant="quiet"
          icon={Hash}
          className="self-center"
          isDisabled={!isActive}
          onPress={() => start('')}
        >
          Type the exact number
        </Button>
      )}
      {typing && isActive && (
        <form
          className="card fixed inset-x-0 top-1/3 z-50 mx-auto flex w-64 flex-col gap-1 p-3 text-center text-sm shadow-float"
          onSubmit={(event) => {
            event.preventDefault();
            if (place) end(place);
          }}
        >
          <input
            autoFocus
            aria-label="Typed label"
            className="control text-center text-lg!"
            value={typing.text}
            onChange={({ target }) => type(target.value)}
            onBlur={() => setTyping(undefined)}
            onKeyDown={(event) => {
              if (event.key !== 'Escape') return;
              event.stopPropagation();
              end();
            }}
          />
          <p role="status" className="text-muted">
            {place ? `${labelText(scale, place)}: press Enter` : `${typing.text && 'Not on the scale. '}Esc cancels.`}
          </p>
        </form>
      )}
    </div>
  );
}
