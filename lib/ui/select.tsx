'use client';
import { useId, type ReactElement } from 'react';
import { classes } from './classes';
import { DESCRIPTION, FIELD, labelStyle, type FieldProps } from './field-style';
import { ChevronDown } from './icons';

interface SelectProps<Value> extends FieldProps {
  options: readonly { value: Value; label: string; isDisabled?: boolean }[];
  /** With no option of this value, the placeholder shows. */
  value: Value | undefined;
  placeholder?: string;
  isDisabled?: boolean;
  onChange: (value: Value) => void;
}

/** The browser's own select: phones show their native picker, and it adds nothing to the first page's script. */
export function Select<Value extends string | number>(props: SelectProps<Value>): ReactElement {
  const { label, hideLabel, description, className, options, value, placeholder, isDisabled, onChange } = props;
  const id = useId();
  const chosen = options.some((option) => option.value === value);
  return (
    <div className={classes(FIELD, className)}>
      <label htmlFor={id} className={labelStyle(hideLabel)}>
        {label}
      </label>
      <div className="relative">
        <select
          id={id}
          className="control cursor-pointer appearance-none truncate pr-9"
          value={chosen ? value : ''}
          disabled={isDisabled}
          aria-describedby={description && `${id}-description`}
          onChange={(event) => onChange(options[event.target.selectedIndex - (chosen ? 0 : 1)].value)}
        >
          {!chosen && (
            <option value="" disabled>
              {placeholder ?? 'Choose…'}
            </option>
          )}
          {options.map((option) => (
            <option key={option.value} value={option.value} disabled={option.isDisabled}>
              {option.label}
            </option>
          ))}
        </select>
        <ChevronDown className="pointer-events-none absolute top-3 right-3 size-4 text-muted" />
      </div>
      {description && (
        <p id={`${id}-description`} className={DESCRIPTION}>
          {description}
        </p>
      )}
    </div>
  );
}
