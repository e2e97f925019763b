import type { ComponentProps, ReactElement } from 'react';
import { buttonStyle, type ButtonLook } from './button-style';
import { classes } from './classes';
import type { LucideIcon } from './icons';

interface PlainButtonProps extends ComponentProps<'button'>, ButtonLook {
  icon?: LucideIcon;
}

/**
 * The browser's own button. It keeps React Aria out of the front page, and out of the pages that embed the predictor.
 * With only an icon, its `title` is its name.
 */
export function PlainButton({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...props
}: PlainButtonProps): ReactElement {
  return (
    <button
      type="button"
      aria-label={props.title}
      data-disabled={props.disabled || undefined}
      className={classes(buttonStyle({ variant, size }, children === undefined), className)}
      {...props}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
