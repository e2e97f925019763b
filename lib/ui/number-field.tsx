'use client';
import type { ReactElement } from 'react';
import {
  Input,
  Label,
  NumberField as AriaNumberField,
  Text,
  type NumberFieldProps as AriaNumberFieldProps,
} from 'react-aria-components/NumberField';
import { classes } from './classes';
import { DESCRIPTION, FIELD, labelStyle, type FieldProps } from './field-style';

interface NumberFieldProps extends FieldProps, Omit<AriaNumberFieldProps, 'className' | 'children'> {
  placeholder?: string;
}

/** An empty field is NaN. `onChange` comes on Enter, on an arrow key and on leaving the field. */
export function NumberField(props: NumberFieldProps): ReactElement {
  const { label, hideLabel, description, className, placeholder, ...field } = props;
  return (
    <AriaNumberField {...field} className={classes(FIELD, className)}>
      <Label className={labelStyle(hideLabel)}>{label}</Label>
      <Input placeholder={placeholder} className="control tabular-nums" />
      {description && (
        <Text slot="description" className={DESCRIPTION}>
          {description}
        </Text>
      )}
    </AriaNumberField>
  );
}
