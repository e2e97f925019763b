import type { ReactElement } from 'react';
import { RotateCw } from '@/lib/ui/icons';
import { PlainButton } from '@/lib/ui/plain-button';

export function TryAgain({ onClick }: { onClick: () => void }): ReactElement {
  return (
    <PlainButton size="small" icon={RotateCw} onClick={onClick}>
      Try again
    </PlainButton>
  );
}
