import { download } from '@/lib/ui/download';
import { loadFormats } from '@/lib/studio';

interface Table {
  header: string[];
  rows: (string | number | undefined)[][];
}

export async function downloadCsv({ header, rows }: Table, name: string): Promise<void> {
  download((await loadFormats()).toCsv(header, rows), name);
}
