import { cross, range } from "d3-array";
import { type Subject, subjectOf } from "../ui/subjects";
import type { Source } from "../worker/pictures";
import { engine } from "../worker/pool";

/** Each source's name is its path within the set. */
export interface Dataset {
  title: string;
  sources: Source[];
  synthetic: boolean;
  subject: Subject;
  /** The paths of the files that are hidden, or not images. */
  ignored: string[];
}

export const namesOf = ({ sources, ignored }: Dataset) => ({
  files: sources.map(({ name }) => name),
  ignored,
});

/** A file, and its path from the folder that holds whatever was dropped. */
export interface FoundFile {
  path: string;
  file: File;
}

async function filesUnder(entry: FileSystemEntry): Promise<FoundFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: FoundFile[] = [];
  // A reader gives its entries a batch at a time, and then an empty batch.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found;
    for (const child of batch) found.push(...(await filesUnder(child)));
  }
}

export const chosenFiles = (files: File[]): FoundFile[] =>
  files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** Call it during the drop event, after which the browser withdraws the entries. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<FoundFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? (await Promise.all(entries.map(filesUnder))).flat() : chosenFiles([...files]);
}

/** How many images, spread over the set as the tool spreads them, vote on whether it holds fingers or eyes. */
const VOTERS = 7;

async function subjectIn(sources: Source[]): Promise<Subject> {
  const count = Math.min(sources.length, VOTERS);
  const voters = range(count).flatMap((voter) => sources[Math.floor((voter * sources.length) / count)] ?? []);
  const [method = ""] = await engine.methodsFor(voters);
  return subjectOf(method);
}

/** Paths start below the folder and are sorted, as the command line has them. */
export async function datasetOf(found: FoundFile[]): Promise<Dataset> {
  const folder = found[0]?.path.match(/^[^/]*\//)?.[0] ?? "";
  const shared = found.every(({ path }) => path.startsWith(folder)) ? folder : "";
  const files = found.map(({ path, file }) => ({ name: path.slice(shared.length), file }));
  files.sort((first, second) => (first.name < second.name ? -1 : 1));
  const isImage = await engine.findImages(files);
  const sources = files.filter((_, index) => isImage[index]);
  return {
    title: shared.slice(0, -1) || "Dropped files",
    sources,
    synthetic: false,
    subject: await subjectIn(sources),
    ignored: files.flatMap(({ name }, index) => (isImage[index] ? [] : name)),
  };
}

export function syntheticDataset(subject: Subject, identities: number, impressions: number): Dataset {
  const sources = cross(range(1, identities + 1), range(1, impressions + 1), (identity, impression) => {
    const name = `${String(identity).padStart(3, "0")}_${impression}.png`;
    return subject === "finger"
      ? { name, print: { identity, impression } }
      : { name, iris: { identity, impression } };
  });
  return {
    title: subject === "finger" ? "Synthetic prints" : "Synthetic irises",
    sources,
    synthetic: true,
    subject,
    ignored: [],
  };
}
