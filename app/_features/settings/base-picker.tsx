'use client';
import { useState, type ReactElement } from 'react';
import { changeSettings } from '@/app/_state/actions';
import { session, useProject } from '@/app/_state/studio';
import { setBackbone } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { BackboneDialog } from './backbone-dialog';

/** The MobileNet that training starts from, in place of the built-in one. */
export function BasePicker(): ReactElement {
  const base = useProject().settings.base;
  const [open, setOpen] = useState(false);
  return (
    <div className="flex flex-wrap items-center gap-2 text-sm wrap-anywhere">
      {base && <span>Starts from {base.name}</span>}
      <Button size="small" onPress={() => setOpen(true)}>
        Start from another backbone
      </Button>
      {base && (
        <Button size="small" onPress={() => changeSettings({ base: undefined })}>
          Use the built-in backbone
        </Button>
      )}
      {open && (
        <BackboneDialog onBackbone={(file) => setBackbone(session, 'base', file)} onClose={() => setOpen(false)} />
      )}
    </div>
  );
}
