'use client';
import { useId, type ReactElement } from 'react';
import { classes } from './classes';
import { DESCRIPTION, labelStyle, type FieldProps } from './field-style';

interface RadioCardsProps<Value> extends Omit<FieldProps, 'description'> {
  options: readonly { value: Value; label: string; description?: string; isDisabled?: boolean }[];
  value: Value;
  isDisabled?: boolean;
  onChange: (value: Value) => void;
}

/** One choice among a few, each with a line that explains it. The cards fill as many columns as fit. */
export function RadioCards<Value extends string>(props: RadioCardsProps<Value>): ReactElement {
  const { label, hideLabel, className, options, value, isDisabled, onChange } = props;
  const id = useId();
  return (
    // Not a fieldset: WebKit lays one out anew at a press, which moves what is below it from under the pointer.
    <div role="radiogroup" aria-labelledby={id} className={classes('min-w-0', className)}>
      <p id={id} className={classes(labelStyle(hideLabel), 'mb-1.5')}>
        {label}
      </p>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(11rem,100%),1fr))] gap-2">
        {options.map((option, index) => (
          <label
            key={option.value}
            className={classes(
              'flex cursor-pointer gap-2.5 rounded-xl border border-line bg-surface p-3 transition-colors',
              'hover:border-edge has-checked:border-accent has-checked:bg-accent-soft',
              'has-focus-visible:focus-ring has-disabled:cursor-default has-disabled:opacity-60',
            )}
          >
            <input
              type="radio"
              name={id}
              className="mt-0.5 size-4 shrink-0 outline-none"
              checked={option.value === value}
              disabled={isDisabled || option.isDisabled}
              aria-labelledby={`${id}-${index}`}
              aria-describedby={option.description && `${id}-${index}-description`}
              onChange={() => onChange(option.value)}
            />
            <span className="flex min-w-0 flex-col gap-0.5">
              <span id={`${id}-${index}`} className="text-sm font-semibold">
                {option.label}
              </span>
              {option.description && (
                <span id={`${id}-${index}-description`} className={DESCRIPTION}>
                  {option.description}
                </span>
              )}
            </span>
          </label>
        ))}
      </div>
    </div>
  );
}
