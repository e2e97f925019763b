import type { ReactElement, ReactNode } from 'react';
import { ScanFace, ScanSearch } from '@/lib/ui/icons';

interface EmptyStageProps {
  faces: boolean;
  paste: boolean;
  /** Shown in the icon's place. */
  examples?: ReactNode;
}

export function EmptyStage({ faces, paste, examples }: EmptyStageProps): ReactElement {
  const Icon = faces ? ScanFace : ScanSearch;
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-3 rounded-xl border border-dashed border-edge/70 bg-sunken px-3 py-6 text-center">
      {examples || <Icon strokeWidth={1.1} className="size-12 text-accent @2xl:size-20" />}
      <p className="max-w-80 text-sm text-muted">
        {examples ? 'Pick an example, use' : 'Use'} the camera, or {paste ? 'choose, drop or paste' : 'choose or drop'}{' '}
        pictures. They stay on this device.
      </p>
    </div>
  );
}
