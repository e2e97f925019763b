'use client';
import type { ReactElement, ReactNode } from 'react';
import { Autocomplete } from 'react-aria-components/Autocomplete';
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  MenuTrigger,
  Popover,
  Separator,
  type MenuItemProps as AriaMenuItemProps,
} from 'react-aria-components/Menu';
import { Input, TextField } from 'react-aria-components/TextField';
import { classes } from './classes';
import type { LucideIcon } from './icons';

export interface MenuProps {
  /** A Button or an IconButton. It names the menu. */
  trigger: ReactElement;
  isOpen?: boolean;
  onOpenChange?: (open: boolean) => void;
  /** A field over the items. The caller keeps the items that fit its text, and Enter takes the first. */
  search?: { label: string; nothingFits: string; text: string; onChange: (text: string) => void };
  children: ReactNode;
}

export function Menu({ trigger, search, children, ...open }: MenuProps): ReactElement {
  const items = (
    <AriaMenu
      className="overflow-y-auto p-1.5 outline-none"
      renderEmptyState={() => <p className="px-2.5 py-2 text-sm text-muted">{search?.nothingFits}</p>}
    >
      {children}
    </AriaMenu>
  );
  return (
    <MenuTrigger {...open}>
      {trigger}
      <Popover
        className={classes(
          'card flex max-w-[calc(100vw-1.5rem)] min-w-48 animate-appear flex-col rounded-xl shadow-float',
          // Its size is fixed, or the field would move as the items get fewer.
          search && 'h-80 w-56',
        )}
      >
        {search ? (
          <Autocomplete inputValue={search.text} onInputChange={search.onChange}>
            <TextField autoFocus aria-label={search.label} className="p-1.5 pb-0">
              <Input placeholder={search.label} className="control h-8!" />
            </TextField>
            {items}
          </Autocomplete>
        ) : (
          items
        )}
      </Popover>
    </MenuTrigger>
  );
}

interface MenuItemProps extends Omit<AriaMenuItemProps, 'className' | 'children'> {
  icon?: LucideIcon;
  /** An icon at its end. */
  mark?: LucideIcon;
  danger?: boolean;
  children: string;
}

export function MenuItem({ icon: Icon, mark: Mark, danger, children, ...props }: MenuItemProps): ReactElement {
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
      {Mark && <Mark className="ml-auto size-4 shrink-0 text-accent" />}
    </AriaMenuItem>
  );
}

export function MenuSeparator(): ReactElement {
  return <Separator className="my-1.5 border-t border-line" />;
}
