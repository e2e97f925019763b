import { isBackup } from '@/lib/studio';
import { addFiles } from './add-files';
import { restore } from './backup';
import { addComparisonTable, isComparisonTable } from './comparison-table';
import { attempt, models } from './studio';
import { showView } from './view';

const TABLE = /\.(csv|tsv|txt|xls[xm])$/i;

async function take(files: File[]): Promise<void> {
  const [first] = files;
  const isAlone = files.length === 1;
  if (isAlone && /\.rung$/i.test(first.name)) return (showView('model'), models.openFile(first));
  if (isAlone && TABLE.test(first.name) && (await isComparisonTable(first))) return addComparisonTable(first);
  const backups: File[] = [];
  for (const file of files) if (!file.webkitRelativePath && (await isBackup(file))) backups.push(file);
  if (backups.length < files.length || files.length === 0) addFiles(files.filter((file) => !backups.includes(file)));
  for (const backup of backups) await restore(backup);
}

/** Whatever is dropped, pasted or chosen. Backups are restored, and a lone model or table of comparisons is opened. */
export function takeFiles(files: File[]): void {
  showView('pictures');
  void attempt(() => take(files));
}
