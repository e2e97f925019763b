'use client';
import type { ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { Notice } from '@/lib/ui/notice';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { grouped } from '@/lib/ordinal/wording';
import { dropEmbeddings, useEmbeddingState } from '@/app/_state/embeddings';

export function EmbeddingStatus(): ReactElement | null {
  const { progress, failure } = useEmbeddingState();
  if (failure) {
    const retry = (
      <Button size="small" onPress={dropEmbeddings}>
        Try again
      </Button>
    );
    return (
      <Notice tone="error" title="The pictures could not be looked through" action={retry}>
        {failure}
      </Notice>
    );
  }
  if (!progress) return null;
  const { done, total } = progress;
  return (
    <ProgressBar
      label="Looking through the pictures"
      className="w-full"
      value={done / total}
      detail={`${grouped(done)} of ${grouped(total)}`}
    />
  );
}
