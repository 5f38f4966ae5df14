import { useState } from "preact/hooks";
import { useTask } from "../state/task";
import { FileButton } from "../ui/files";
import { engine } from "../worker/pool";

async function readTable(file: File): Promise<string> {
  const { textFileBytes } = await engine.limits();
  if (file.size > textFileBytes)
    throw new Error(`${file.name} is larger than the limit of ${textFileBytes >> 20} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Spreadsheets save "Unicode text" as UTF-16.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** An optional CSV file, and the button that chooses or removes it. */
export function useTable(title: string) {
  const [file, setFile] = useState<File>();
  const { value: text, error } = useTask(() => file && readTable(file), [file]);
  const button = file ? (
    <button type="button" onClick={() => setFile(undefined)}>
      Remove {file.name}
    </button>
  ) : (
    <FileButton onFiles={([chosen]) => setFile(chosen)}>{title}</FileButton>
  );
  return { text, error, isReady: !file || text !== undefined, button };
}
