import type { ComponentProps, ReactElement } from 'react';
import { buttonStyle, type ButtonLook } from './button-style';
import { classes } from './classes';

interface SingleClickButtonProps extends ButtonLook, Omit<ComponentProps<'button'>, 'onClick'> {
  onPress: () => void;
}

/** It ignores the second click of a double click, and a key that is held: they would act on something not yet seen. */
export function SingleClickButton({
  variant,
  size,
  className,
  onPress,
  ...props
}: SingleClickButtonProps): ReactElement {
  return (
    <button
      {...props}
      type="button"
      data-disabled={props.disabled || undefined}
      className={classes(buttonStyle({ variant, size }), className)}
      onClick={({ detail }) => detail > 1 || onPress()}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    />
  );
}
