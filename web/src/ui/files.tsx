import type { ComponentChildren, HTMLAttributes } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useShown } from "../state/route";
import { Icon } from "./Icon";

interface FileButtonProps {
  children: ComponentChildren;
  /** For a screen reader, where the visible words do not say which of several buttons this is. */
  label?: string;
  multiple?: boolean;
  folder?: boolean;
  onFiles(files: File[]): void;
}

/** It sets no `accept`, because files are read by their content, whatever their names. */
export function FileButton({ children, label, multiple, folder, onFiles }: FileButtonProps) {
  return (
    <label class="button file-button">
      <Icon name="open" />
      {children}
      <input
        type="file"
        aria-label={label}
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          input.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}

/** Attributes that make an element a drop zone. It has `data-dragging` while something hovers over it. */
export function useDropZone(onDrop: (transfer: DataTransfer) => void) {
  const [dragging, setDragging] = useState(false);
  return {
    "data-dragging": dragging || undefined,
    onDragOver: () => setDragging(true),
    onDragLeave: () => setDragging(false),
    onDrop({ dataTransfer }) {
      setDragging(false);
      if (dataTransfer?.files.length) onDrop(dataTransfer);
    },
  } satisfies HTMLAttributes<HTMLElement> & { "data-dragging": unknown };
}

export function usePastedFiles(onFiles: (files: File[]) => void) {
  const shown = useShown();
  useEffect(() => {
    if (!shown) return;
    function paste({ clipboardData }: ClipboardEvent) {
      if (clipboardData?.files.length) onFiles([...clipboardData.files]);
    }
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, [onFiles, shown]);
}

/** Long enough for any browser to have begun reading the file. */
const DOWNLOAD_GRACE_MS = 60_000;

export function download(name: string, content: BlobPart) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
