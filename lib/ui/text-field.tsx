'use client';
import type { ReactElement } from 'react';
import {
  FieldError,
  Input,
  Label,
  Text,
  TextArea,
  TextField as AriaTextField,
  type TextFieldProps as AriaTextFieldProps,
} from 'react-aria-components/TextField';
import { classes } from './classes';
import { DESCRIPTION, FIELD, labelStyle, type FieldProps } from './field-style';

interface TextFieldProps extends FieldProps, Omit<AriaTextFieldProps, 'className' | 'children'> {
  placeholder?: string;
  multiline?: boolean;
  error?: string;
}

export function TextField(props: TextFieldProps): ReactElement {
  const { label, hideLabel, description, className, placeholder, multiline, error, ...field } = props;
  return (
    <AriaTextField {...field} isInvalid={error ? true : field.isInvalid} className={classes(FIELD, className)}>
      <Label className={labelStyle(hideLabel)}>{label}</Label>
      {multiline ? (
        <TextArea rows={3} placeholder={placeholder} className="control h-auto py-2" />
      ) : (
        <Input placeholder={placeholder} className="control" />
      )}
      {description && (
        <Text slot="description" className={DESCRIPTION}>
          {description}
        </Text>
      )}
      <FieldError className="text-xs text-danger">{error}</FieldError>
    </AriaTextField>
  );
}
