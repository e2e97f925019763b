'use client';
import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from 'react';
import { classes } from './classes';
import { droppedFiles, UNREADABLE_FOLDER } from './dropped-files';
import { Notice } from './notice';

interface DropZoneProps {
  /** Shown over the zone while files hover above it. */
  hint: string;
  /** Shown when a dropped folder cannot be read. */
  unreadableText?: string;
  onFiles: (files: File[]) => void;
  /** It also takes what is dropped elsewhere on the page, which the browser would otherwise leave the page for. */
  wholePage?: boolean;
  className?: string;
  children: ReactNode;
}

/** Takes dropped files and folders. It has no look at rest, and the keyboard's way in is a FileInput inside it. */
export function DropZone({
  hint,
  unreadableText,
  onFiles,
  wholePage,
  className,
  children,
}: DropZoneProps): ReactElement {
  const [hovering, setHovering] = useState(false);
  const [unreadable, setUnreadable] = useState(false);

  /** False for drags that carry no files, and for those that a zone inside this one has claimed. */
  function claim(event: DragEvent): boolean {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return false;
    event.preventDefault();
    return true;
  }

  function drop(event: DragEvent): void {
    setHovering(false);
    if (!claim(event) || !event.dataTransfer) return;
    setUnreadable(false);
    droppedFiles(event.dataTransfer).then(
      (files) => files.length > 0 && onFiles(files),
      () => setUnreadable(true),
    );
  }

  const hear = useEffectEvent((event: DragEvent) =>
    event.type === 'drop' ? drop(event) : setHovering(event.type === 'dragover' && claim(event)),
  );
  useEffect(() => {
    if (!wholePage) return;
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, (event) => hear(event), { signal: listening.signal });
    return () => listening.abort();
  }, [wholePage]);

  return (
    <div
      className={classes('relative', className)}
      {...(!wholePage && {
        onDragOver: (event) => setHovering(claim(event.nativeEvent)),
        onDragLeave: (event) => event.currentTarget.contains(event.relatedTarget as Node | null) || setHovering(false),
        onDrop: (event) => drop(event.nativeEvent),
      })}
    >
      {children}
      {unreadable && (
        <Notice tone="error" className="mt-3">
          {unreadableText ?? UNREADABLE_FOLDER}
        </Notice>
      )}
      {hovering && (
        <div className="pointer-events-none absolute inset-0 z-20 grid place-items-center rounded-2xl border-2 border-dashed border-accent bg-accent-soft/90 p-4 text-center font-semibold text-accent">
          {hint}
        </div>
      )}
    </div>
  );
}
