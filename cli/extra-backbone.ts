/** What `--extra-backbone` names, as the file that `train` takes. */
import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { importBackbone } from '../lib/ordinal';
import { openFile } from '../lib/ordinal/node';
import { DINO } from '../lib/studio/node';
import { checkReadable } from './arguments';
import { withProgress } from './terminal';

const ON_HUB = /^(https?:\/\/.*|\w[\w.-]*\/[\w.-]+)$/;

/** What is on the disk goes before a model of the same name on the hub. */
export async function openExtraBackbone(source: string): Promise<Blob> {
  const found = statSync(source, { throwIfNoEntry: false });
  const hub = found ? undefined : source === 'dinov2' ? DINO.hub : ON_HUB.exec(source)?.[0];
  if (!hub) checkReadable([source]);
  if (found?.isFile() && !source.endsWith('.safetensors')) return openFile(source);
  const file = await withProgress(`Getting ${hub ?? source}`, () =>
    importBackbone(hub ? { hub } : { files: [found?.isFile() ? dirname(source) : source] }),
  );
  return new File([file], hub ?? source);
}
