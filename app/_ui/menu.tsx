'use client';
import type { ReactElement, ReactNode } from 'react';
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  MenuTrigger,
  Popover,
  Separator,
  type MenuItemProps as AriaMenuItemProps,
} from 'react-aria-components/Menu';
import { classes } from './classes';
import type { LucideIcon } from './icons';

/** `trigger` is a Button or an IconButton, and names the menu. */
export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }): ReactElement {
  return (
    <MenuTrigger>
      {trigger}
      <Popover className="card max-w-[calc(100vw-1.5rem)] min-w-48 animate-appear overflow-y-auto rounded-xl shadow-float">
        <AriaMenu className="p-1.5 outline-none">{children}</AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

interface MenuItemProps extends Omit<AriaMenuItemProps, 'className' | 'children'> {
  icon?: LucideIcon;
  danger?: boolean;
  children: string;
}

export function MenuItem({ icon: Icon, danger, children, ...props }: MenuItemProps): ReactElement {
  return (
    <AriaMenuItem
      {...props}
      textValue={children}
      className={classes(
        'flex cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-2 text-sm font-medium -outline-offset-2',
        'data-disabled:cursor-default data-disabled:opacity-50 data-focused:bg-sunken',
        danger && 'text-danger',
      )}
    >
      {Icon && <Icon className="size-4 shrink-0" />}
      <span className="truncate">{children}</span>
    </AriaMenuItem>
  );
}

export function MenuSeparator(): ReactElement {
  return <Separator className="my-1.5 border-t border-line" />;
}
