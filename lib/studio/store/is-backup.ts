/** A backup is known by its content too, since people rename it to look inside. */

export const BACKUP_ENDING = '.rungproj';

export async function isBackup(file: File): Promise<boolean> {
  if (file.name.toLowerCase().endsWith(BACKUP_ENDING)) return true;
  return /\.zip$/i.test(file.name) && (await import('./backup-file')).holdsBackup(file);
}
