import { useState } from "preact/hooks";
import { useTask } from "../state/task";
import { FileButton } from "../ui/files";
import { engine } from "../worker/pool";

/** An optional CSV file, and the button that chooses or removes it. */
export function useTable(title: string) {
  const [file, setFile] = useState<File>();
  const { value: text, error } = useTask(() => file && engine.readTable(file), [file]);
  const button = file ? (
    <button type="button" onClick={() => setFile(undefined)}>
      Remove {file.name}
    </button>
  ) : (
    <FileButton onFiles={([chosen]) => setFile(chosen)}>{title}</FileButton>
  );
  return { text, error, isReady: !file || text !== undefined, button };
}
