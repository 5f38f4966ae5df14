import {
  type Capture,
  type Grid,
  type Quality,
  type Template,
  type Topoprint,
  TopoprintError,
} from "topoprint";
import { type Picture, pictureOf, readSource, type Source } from "./pictures";

/** What the matcher found in an image or a template. */
export interface Reading {
  template: Template;
  /** The default one for what was found. */
  method: string;
  captures: Capture[];
  quality: Quality;
}

interface ReadOptions {
  dpi?: number;
  fallback?: string;
}

const isRefusal = (error: unknown): error is TopoprintError =>
  error instanceof TopoprintError && error.code !== "internal" && error.code !== "out_of_memory";

export function captureTasks(library: Topoprint) {
  /** What is not recognised gets refused as a finger. A view that expects something else names its `fallback`. */
  function extract(input: Grid | Template, { dpi, fallback }: ReadOptions): Template {
    try {
      return library.extract(input, { dpi });
    } catch (error) {
      if (!fallback || !isRefusal(error) || library.methodFor(input) === fallback) throw error;
      return library.extract(input, { methods: [fallback] });
    }
  }

  return {
    async openInput(source: Source): Promise<{ input: Grid | Template; picture?: Picture }> {
      const content = await readSource(library, source);
      try {
        const picture = pictureOf(library, content);
        return { input: picture.grid, picture };
      } catch (error) {
        // It may be a template. If not, this gives the same refusal.
        if (isRefusal(error) && error.code === "unsupported_format")
          return { input: library.extract(content) };
        throw error;
      }
    },

    readCaptures(input: Grid | Template, options: ReadOptions): Reading {
      const template = extract(input, options);
      return {
        template,
        method: library.methodFor(template),
        captures: library.captures(template),
        quality: library.quality(template),
      };
    },
  };
}
