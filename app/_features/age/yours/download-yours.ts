import { download } from '@/lib/ui/download';

export function downloadYours(model: Blob): void {
  download(model, 'my-age-model.rung');
}
