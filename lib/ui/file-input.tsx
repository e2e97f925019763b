'use client';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { buttonStyle, type ButtonLook } from './button-style';
import { classes } from './classes';
import type { LucideIcon } from './icons';

interface FileInputProps extends ButtonLook {
  label: string;
  icon?: LucideIcon;
  /** iOS greys out the files of an ending that it does not know, such as `.rung`, so only pictures and videos are asked for. */
  accept?: `${'image' | 'video'}/${string}`;
  multiple?: boolean;
  /** Chooses a folder, and gives every file under it. */
  directory?: boolean;
  /** In a narrow or a short window it shows only its icon. */
  narrow?: boolean;
  isDisabled?: boolean;
  className?: string;
  onFiles: (files: File[]) => void;
}

/** A real file input that looks like a button. It empties itself, so that the same file can be chosen again. */
export function FileInput(props: FileInputProps): ReactElement {
  const { label, icon: Icon, accept, multiple, directory, narrow, isDisabled, className, onFiles } = props;
  const input = useRef<HTMLInputElement>(null);

  function take(): void {
    if (!input.current?.files?.length) return;
    const files = [...input.current.files];
    input.current.value = '';
    onFiles(files);
  }

  // The input works before the page's script has run, and a choice made then raises no event that React hears.
  const takeEarlyChoice = useEffectEvent(take);
  useEffect(() => takeEarlyChoice(), []);

  return (
    <label
      data-disabled={isDisabled || undefined}
      className={classes(
        buttonStyle(props),
        'relative has-focus-visible:focus-ring',
        narrow && 'max-md:w-9 max-md:border-transparent max-md:px-0 short:w-9 short:px-0',
        className,
      )}
    >
      {Icon && <Icon />}
      <span className={classes(narrow && 'max-md:sr-only short:sr-only')}>{label}</span>
      <input
        ref={input}
        type="file"
        className="absolute inset-0 size-full cursor-pointer text-[0px] opacity-0"
        accept={accept}
        multiple={multiple}
        disabled={isDisabled}
        onChange={take}
        {...(directory && { webkitdirectory: '' })}
      />
    </label>
  );
}
