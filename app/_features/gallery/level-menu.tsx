'use client';
import { useState, type ReactElement } from 'react';
import { SHORT_SCALE } from '@/app/_features/keys/table';
import { useProject } from '@/app/_state/project';
import { Button } from '@/lib/ui/button';
import { classes } from '@/lib/ui/classes';
import { Check, ChevronDown } from '@/lib/ui/icons';
import { Menu, MenuItem, type MenuProps } from '@/lib/ui/menu';
import { fittingLevels } from './fitting-levels';

const NOTHING_FITS = 'No level fits. Add one under “Edit the scale”.';

interface LevelMenuProps extends Pick<MenuProps, 'isOpen' | 'onOpenChange'> {
  label: string;
  size?: 'small';
  className?: string;
  /** The one picture being labelled, whose level then shows. Without it the label shows. */
  current?: { levelId?: string };
  onChoose: (levelId: string | undefined) => void;
}

/** A menu and not a select, whose arrow keys would label a picture at each step. */
export function LevelMenu({
  label,
  size,
  className,
  current,
  onChoose,
  isOpen,
  onOpenChange,
}: LevelMenuProps): ReactElement {
  const levels = useProject(({ project }) => project.levels);
  const options = [...levels, { id: undefined, label: 'Unlabelled' }];
  const chosen = current && (options.find(({ id }) => id === current.levelId) ?? options[levels.length]);
  const [text, setText] = useState('');
  // Typing in a plain menu takes a repeated character for "the next one", so 33 would choose 31.
  const searchable = levels.length > SHORT_SCALE || levels.some((level) => /^(.)\1/.test(level.label));
  const trigger = (
    <Button
      size={size}
      aria-label={chosen && `${label}: ${chosen.label}`}
      className={classes('justify-between!', className)}
    >
      <span className="truncate">{chosen?.label ?? label}</span>
      <ChevronDown className="text-muted" />
    </Button>
  );
  return (
    <Menu
      trigger={trigger}
      search={searchable ? { label: 'Type a label', nothingFits: NOTHING_FITS, text, onChange: setText } : undefined}
      isOpen={isOpen}
      onOpenChange={(open) => {
        setText('');
        onOpenChange?.(open);
      }}
    >
      {fittingLevels(options, text).map((option) => (
        <MenuItem
          key={option.id ?? ''}
          mark={option === chosen ? Check : undefined}
          onAction={() => option === chosen || onChoose(option.id)}
        >
          {option.label}
        </MenuItem>
      ))}
    </Menu>
  );
}
