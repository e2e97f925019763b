'use client';
import { useState, type ReactElement } from 'react';
import { useProject } from '@/app/_state/studio';
import type { Place } from '@/lib/ordinal/basics';
import { labelText, type LabelledItem } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { classes } from '@/lib/ui/classes';
import { Check, ChevronDown } from '@/lib/ui/icons';
import { Menu, MenuItem, type MenuProps } from '@/lib/ui/menu';
import { fittingLevels } from './fitting-levels';
import { SHORT_SCALE, takesNumbers, typedPlace } from './keys/table';

const NOTHING_FITS = 'No level fits. Add one under “Edit the scale”.';

interface LevelMenuProps extends Pick<MenuProps, 'isOpen' | 'onOpenChange'> {
  label: string;
  size?: 'small';
  className?: string;
  /** The one item being labelled, whose level then shows. Without it the label shows. */
  current?: LabelledItem;
  onChoose: (place: Place | undefined) => void;
}

/** A menu and not a select, whose arrow keys would label a picture at each step. */
export function LevelMenu(props: LevelMenuProps): ReactElement {
  const { label, size, className, current, onChoose, isOpen, onOpenChange } = props;
  const project = useProject();
  const { levels } = project;
  const options: { label: string; place?: Place }[] = [
    ...levels.map(({ label }, level) => ({ label, place: { level } })),
    { label: 'Unlabelled' },
  ];
  const chosen = current && options[current.label?.level ?? levels.length];
  const [text, setText] = useState('');
  const typed = typedPlace(project, text);
  const exact = typed?.value === undefined ? [] : [{ label: labelText(project, typed), place: typed }];
  // Typing in a plain menu takes a repeated character for "the next one", so 33 would choose 31.
  const searchable =
    levels.length > SHORT_SCALE || takesNumbers(project) || levels.some((level) => /^(.)\1/.test(level.label));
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
      {[...exact, ...fittingLevels(options, text)].map((option) => (
        <MenuItem
          key={`${option.place?.level} ${option.label}`}
          mark={option === chosen ? Check : undefined}
          onAction={() => option === chosen || onChoose(option.place)}
        >
          {option.label}
        </MenuItem>
      ))}
    </Menu>
  );
}
