import { addComparisonTable, isComparisonTable } from '@/app/_features/compare/table';
import { BACKUP_ENDING, restore } from '@/app/_features/projects/backup';
import { openModelFile } from '@/app/_state/model';
import { showView } from '@/app/_state/view';
import { addFiles } from './add-files';

const TABLE = /\.(csv|tsv|txt|xls[xm])$/;

/** Whatever is dropped, pasted or chosen. A lone backup is restored, and a lone model or table of comparisons opened. */
export function takeFiles(files: File[]): void {
  const name = files.length === 1 ? files[0].name.toLowerCase() : '';
  const isModel = name.endsWith('.rung');
  showView(isModel ? 'model' : 'pictures');
  if (isModel) void openModelFile(files[0]);
  else if (name.endsWith(BACKUP_ENDING)) void restore(files[0]);
  else if (TABLE.test(name))
    void isComparisonTable(files[0]).then((is) => (is ? addComparisonTable(files[0]) : addFiles(files)));
  else addFiles(files);
}
