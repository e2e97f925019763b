import { useEffect, useRef, type RefObject } from 'react';

/** The element that gets the ref shows the blob, whose address lives as long as the element. */
export function useBlobSource<Shown extends Element>(blob: Blob): RefObject<Shown | null> {
  const element = useRef<Shown>(null);
  useEffect(() => {
    const url = URL.createObjectURL(blob);
    element.current?.setAttribute('src', url);
    return () => URL.revokeObjectURL(url);
  }, [blob]);
  return element;
}
