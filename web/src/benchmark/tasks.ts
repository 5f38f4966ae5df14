import { type BenchmarkJob, type Sample, type Topoprint, TopoprintError } from "topoprint";
import { readSource, type Source } from "../worker/pictures";
import { readTable } from "../worker/tables";

const HEAD_BYTES = 1024;

export const benchmarkTasks = (library: Topoprint) => ({
  readTable: (file: File) => readTable(library, file),

  /** Whether each file is one to score. No more than its head is read, and too many are refused at once. */
  async findImages(files: { name: string; file: File }[]): Promise<boolean[]> {
    const { benchmarkImages } = library.limits();
    const wanted: boolean[] = [];
    let images = 0;
    for (const { name, file } of files) {
      // A file that cannot be read is judged by its name, and then fails by itself.
      const head = await file
        .slice(0, HEAD_BYTES)
        .arrayBuffer()
        .catch(() => new ArrayBuffer(0));
      const isImage = !library.isStray(name, new Uint8Array(head));
      wanted.push(isImage);
      if (isImage && ++images > benchmarkImages) {
        throw new TopoprintError(
          "limit_exceeded",
          `the folder holds more than the limit of ${benchmarkImages} images`,
        );
      }
    }
    return wanted;
  },

  /** The default methods for what a few of the images show. Those that cannot be read have no say. */
  async methodsFor(sources: Source[]): Promise<string[]> {
    const read = await Promise.allSettled(sources.map((source) => readSource(library, source)));
    return library.defaultMethods(read.flatMap((one) => (one.status === "fulfilled" ? [one.value] : [])));
  },

  /** A file that cannot be read is recorded as a failure, like an image with no print in it. */
  async extractSource(source: Source, job: BenchmarkJob): Promise<Sample> {
    try {
      return library.extractSample(await readSource(library, source), job);
    } catch (error) {
      const unreadable = ["io", "corrupt_file", "limit_exceeded"];
      if (error instanceof TopoprintError && unreadable.includes(error.code))
        return { failure: error.message };
      throw error;
    }
  },
});
