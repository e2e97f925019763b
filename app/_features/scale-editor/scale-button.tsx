'use client';
import type { ReactElement } from 'react';
import { Button } from '@/app/_ui/button';
import { Ruler } from '@/app/_ui/icons';
import { openScaleEditor } from './scale-editor';

export function ScaleButton(): ReactElement {
  return (
    <Button icon={Ruler} onPress={openScaleEditor}>
      Edit the scale
    </Button>
  );
}
