import type { ReactElement } from 'react';
import { ScanFace, ScanSearch } from '@/app/_ui/icons';

export function EmptyStage({ faces, paste }: { faces: boolean; paste: boolean }): ReactElement {
  const Icon = faces ? ScanFace : ScanSearch;
  return (
    <div className="flex aspect-2/1 w-full flex-col items-center justify-center gap-3 rounded-xl border border-dashed border-edge/70 bg-sunken p-4 text-center @2xl:aspect-4/3">
      <Icon strokeWidth={1.1} className="size-12 text-accent @2xl:size-20" />
      <p className="max-w-64 text-sm text-muted">
        Use the camera, or {paste ? 'choose, drop or paste' : 'choose or drop'} pictures. They stay on this device.
      </p>
    </div>
  );
}
