'use client';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { takeFiles } from '@/app/_state/take-files';
import { ProjectBar } from '@/app/_features/projects/project-bar';
import { SkipLink } from '@/app/_shell/skip-link';
import { TrainButton } from './train-button';
import { FileInput } from '@/lib/ui/file-input';
import { FolderUp, ImagePlus } from '@/lib/ui/icons';
import { Logo } from '@/lib/ui/logo';

export function TopBar(): ReactElement {
  return (
    <header className="flex h-14 shrink-0 items-center gap-1 border-b border-line px-2 md:gap-2 md:px-3">
      <SkipLink />
      <h1 className="sr-only">Studio</h1>
      <Link href="/" prefetch={false} aria-label="Rung’s front page" className="mx-2 shrink-0 rounded-lg max-md:hidden">
        <Logo className="size-8" />
      </Link>
      <ProjectBar />
      <FileInput label="Add pictures" icon={ImagePlus} narrow multiple onFiles={takeFiles} />
      <FileInput label="Add a folder" icon={FolderUp} narrow directory onFiles={takeFiles} />
      <TrainButton />
    </header>
  );
}
