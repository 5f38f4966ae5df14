import type { Core } from "./core.js";
import { listOf, TopoprintError } from "./error.js";
import { type MatchInput, type Rate, toCoreInput, type Verdict, type VerifyOptions } from "./matching.js";

export type GalleryOptions = Omit<VerifyOptions, "fmr">;

export interface SearchOptions {
  /** For the whole search. By default a match must pass `verify`, and a rate of 0.01 for the search. */
  fmr?: Rate;
  /** How many subjects to return. The default is 5. */
  top?: number;
  /** Compare every entry in full, with no screening. */
  exhaustive?: boolean;
}

export interface IdentifyOptions extends GalleryOptions, SearchOptions {}

/** Its rate allows for all that was searched. */
export interface Candidate extends Verdict {
  subject: string;
  /** Of the subject's best entry, among those that the gallery holds, oldest first. */
  index: number;
}

/** Templates by subject. It lives in the instance that made it, so it cannot be posted to a worker. */
export interface Gallery {
  /** The number of entries. */
  readonly size: number;
  /** A subject may have several impressions. */
  add(subject: string, impression: MatchInput): void;
  /** Removes all the subject's entries, and returns their number. */
  remove(subject: string): number;
  subjects(): string[];
  /** The best subjects, best first. A finger is sought among fingers, and an eye among eyes. */
  search(probe: MatchInput, options?: SearchOptions): Candidate[];
}

export interface GalleryApi {
  /** An empty gallery, to be searched many times. */
  createGallery(options?: GalleryOptions): Gallery;
  /** One search of a list, in which each entry is a subject named by its index. */
  identify(probe: MatchInput, gallery: readonly MatchInput[], options?: IdentifyOptions): Candidate[];
}

/** @internal */
export function galleryApi(core: Core): GalleryApi {
  const unreachable = new FinalizationRegistry<number>((number) => core.closeGallery(number));
  function addEntry(number: number, index: number, entry: MatchInput) {
    try {
      core.addToGallery(number, String(index), toCoreInput(entry));
    } catch (error) {
      throw error instanceof TopoprintError
        ? new TopoprintError(error.code, `entry ${index}: ${error.message}`)
        : error;
    }
  }
  return {
    createGallery(options) {
      // Each method holds this object, so the gallery outlives every one of them.
      const handle: { number: number } = { number: core.openGallery(options) };
      unreachable.register(handle, handle.number);
      return {
        get size(): number {
          return core.gallerySize(handle.number);
        },
        add: (subject, impression) => core.addToGallery(handle.number, subject, toCoreInput(impression)),
        remove: (subject) => core.removeFromGallery(handle.number, subject),
        subjects: () => core.gallerySubjects(handle.number),
        search: (probe, search) => core.searchGallery(handle.number, toCoreInput(probe), search),
      };
    },
    identify(probe, gallery, options) {
      const number: number = core.openGallery({ method: options?.method, dpi: options?.dpi });
      try {
        for (const [index, entry] of listOf(gallery, "the gallery").entries()) addEntry(number, index, entry);
        return core.searchGallery(number, toCoreInput(probe), options);
      } finally {
        core.closeGallery(number);
      }
    },
  };
}
