'use client';
import type { ReactElement, ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components/Button';
import { buttonStyle, type ButtonLook } from './button-style';
import { classes } from './classes';
import { LoaderCircle, type LucideIcon } from './icons';

interface ButtonProps extends Omit<AriaButtonProps, 'className' | 'children'>, ButtonLook {
  icon?: LucideIcon;
  className?: string;
  children?: ReactNode;
}

export function Button({ variant, size, icon: Icon, className, children, ...props }: ButtonProps): ReactElement {
  return (
    <AriaButton {...props} className={classes(buttonStyle({ variant, size }, children === undefined), className)}>
      {props.isPending ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** Its accessible name, and its tooltip. */
  label: string;
}

export function IconButton({ label, variant = 'quiet', ...props }: IconButtonProps): ReactElement {
  return (
    <span title={label} className="inline-flex">
      <Button {...props} variant={variant} aria-label={label} />
    </span>
  );
}
