async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    // The path goes in the name, which survives the trip to a worker. A File's webkitRelativePath cannot be set.
    return [new File([file], entry.fullPath.slice(1), { type: file.type, lastModified: file.lastModified })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const batches: File[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return batches.flat();
    batches.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

/** Every file of a drop. One inside a dropped folder has its path as its name. Call it during the event. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesUnder(entry) : file ? [file] : [];
  });
  return (await Promise.all(found)).flat();
}

export const UNREADABLE_FOLDER =
  'The browser could not read the dropped folder. Choose its files with the button instead.';
