import { useEffect, useEffectEvent } from 'react';

/** Hears files pasted anywhere on the page. Pasted text is left to the field that has the focus. */
export function usePastedFiles(onFiles: (files: File[]) => void, enabled = true): void {
  const paste = useEffectEvent((event: ClipboardEvent) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    onFiles(files);
  });
  useEffect(() => {
    if (!enabled) return;
    const listener = (event: ClipboardEvent): void => paste(event);
    document.addEventListener('paste', listener);
    return () => document.removeEventListener('paste', listener);
  }, [enabled]);
}
