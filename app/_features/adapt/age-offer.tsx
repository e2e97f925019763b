'use client';
import type { ReactElement } from 'react';
import { AGE_MODEL } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Sparkles } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { useAdaptProject } from './use-adapt-project';

/** For a few faces whose labels could be ages. */
export function AgeOffer({ onDecline }: { onDecline: () => void }): ReactElement {
  const { busy, failure, start } = useAdaptProject();
  return (
    <Notice
      tone={failure ? 'error' : 'success'}
      title="Are these ages? Start from the age model"
      action={
        <>
          <Button size="small" variant="primary" icon={Sparkles} isPending={busy} onPress={() => start(AGE_MODEL)}>
            Adapt the age model
          </Button>
          <Button size="small" isDisabled={busy} onPress={onDecline}>
            No, keep my levels
          </Button>
        </>
      }
    >
      {failure ??
        'So few photos train a poor model, but they can correct ours. The project takes its age bands, and each photo keeps its exact age.'}
    </Notice>
  );
}
