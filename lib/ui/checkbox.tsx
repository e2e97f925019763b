import type { ReactElement } from 'react';
import { classes } from './classes';
import { DESCRIPTION, type FieldProps } from './field-style';

interface CheckboxProps extends Omit<FieldProps, 'hideLabel'> {
  isSelected: boolean;
  isDisabled?: boolean;
  onChange: (selected: boolean) => void;
}

export function Checkbox(props: CheckboxProps): ReactElement {
  const { label, description, className, isSelected, isDisabled, onChange } = props;
  return (
    <label className={classes('flex cursor-pointer gap-2.5 py-1 text-sm has-disabled:opacity-50', className)}>
      <input
        type="checkbox"
        className="mt-px size-4.5 shrink-0 cursor-pointer"
        checked={isSelected}
        disabled={isDisabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span className="flex flex-col gap-0.5">
        <span className="font-medium">{label}</span>
        {description && <span className={DESCRIPTION}>{description}</span>}
      </span>
    </label>
  );
}
