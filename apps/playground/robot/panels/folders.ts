import type { GivenFile } from '../rules/files.js';

async function filesUnder(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: GivenFile[][] = [];
  // A folder is listed in batches, the last of them empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return found.flat();
    const visible = batch.filter(({ name }) => !name.startsWith('.'));
    found.push(...(await Promise.all(visible.map(filesUnder))));
  }
}

export const pickedFiles = (files: Iterable<File>): GivenFile[] =>
  [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** Call it within the drop's event, after which the browser empties the transfer. */
export async function droppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const lists = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : pickedFiles(file ? [file] : []);
  });
  return (await Promise.all(lists)).flat();
}
