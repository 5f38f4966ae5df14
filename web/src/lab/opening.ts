import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDocumentEvent } from "../state/route";
import { engine } from "../worker/pool";
import type { Input } from "./settings";
import type { Content } from "./tasks";

const TABLE_NAME = /\.(csv|tsv|txt|dat|xyz?)$/i;

const SPREADSHEET_NAME = /\.(xlsx?|ods|numbers)$/i;

export const tableOf = (text: string) => new File([text], "Pasted points.csv");

async function read(input: Input): Promise<Content> {
  if ("make" in input) return input.make();
  if (SPREADSHEET_NAME.test(input.name))
    throw new Error("cannot read a workbook; save its sheet as CSV, or copy its cells and paste them here");
  return "file" in input && TABLE_NAME.test(input.name)
    ? engine.openTable(input.file)
    : engine.openArray(input);
}

interface Opening {
  opened?: { input: Input; content: Content };
  /** The user's files that have opened, to go back to. */
  own: Input[];
  busy?: boolean;
  error?: Error;
}

/** What is open stays until something else has opened. Only then is `onReplaced` called. */
export function useOpening(first: Input, onReplaced: (input: Input) => void) {
  const [state, setState] = useState<Opening>({ own: [] });
  const latest = useRef<Input>(undefined);

  async function open(input: Input, isFirst = false) {
    latest.current = input;
    setState(({ opened, own }) => ({ opened, own, busy: true }));
    try {
      const content = await read(input);
      if (latest.current !== input) return;
      setState(({ own }) => ({
        opened: { input, content },
        own: "file" in input && !own.includes(input) ? [...own, input] : own,
      }));
      if (!isFirst) onReplaced(input);
    } catch (error) {
      if (latest.current === input) setState(({ opened, own }) => ({ opened, own, error: error as Error }));
    }
  }
  useLayoutEffect(() => void open(first, true), []);
  return { ...state, open };
}

/** A pasted file, or pasted lines of text. A spreadsheet's cells come as both text and a picture of them. */
export function usePaste(onFiles: (files: File[]) => void) {
  useDocumentEvent("paste", ({ clipboardData, target }) => {
    if (!clipboardData || target instanceof HTMLTextAreaElement) return;
    const [text, files] = [clipboardData.getData("text/plain"), [...clipboardData.files]];
    if (files.length > 0 && !text.includes("\t")) onFiles(files);
    else if (/[\r\n]/.test(text.trim())) onFiles([tableOf(text)]);
  });
}
