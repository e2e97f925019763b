/** A chosen file's path from the folder that was chosen, or else its name. */
export function filePath(file: File): string {
  return file.webkitRelativePath || file.name;
}
