import { attempt, session } from '@/app/_state/studio';
import { loadFormats, type Contents, type CsvTable } from '@/lib/studio';
import { download, fileName } from '@/lib/ui/download';

export function downloadCsv({ header, rows }: CsvTable, name: string): void {
  void attempt(async () => download((await loadFormats()).toCsv(header, rows), name));
}

/** One of the project's tables, in a file that is named after the project. */
export function downloadTable(tableOf: (contents: Contents) => CsvTable, what: string): void {
  downloadCsv(tableOf(session.contents), fileName(session.contents.project.name, `-${what}.csv`));
}
