import type { ComponentChildren, HTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { useDocumentEvent } from "../state/route";
import { Icon } from "./Icon";

interface FileButtonProps {
  children: ComponentChildren;
  /** For a screen reader, where the visible words do not say which of several buttons this is. */
  label?: string;
  multiple?: boolean;
  folder?: boolean;
  /** Opens a phone's camera app instead of its files. */
  camera?: boolean;
  onOpen?(): void;
  onFiles(files: File[]): void;
}

/** It accepts every kind of file, because files are read by their content, whatever their names. */
export function FileButton({ children, label, multiple, folder, camera, onOpen, onFiles }: FileButtonProps) {
  return (
    <label class="button file-button">
      <Icon name={camera ? "camera" : "open"} />
      {children}
      <input
        type="file"
        aria-label={label}
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        {...(camera && { accept: "image/*", capture: "environment" })}
        onClick={onOpen}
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
    onDrop(event) {
      event.preventDefault();
      event.stopPropagation();
      setDragging(false);
      if (event.dataTransfer?.files.length) onDrop(event.dataTransfer);
    },
  } satisfies HTMLAttributes<HTMLElement> & { "data-dragging": unknown };
}

export const usePastedFiles = (onFiles: (files: File[]) => void) =>
  useDocumentEvent(
    "paste",
    ({ clipboardData }) => clipboardData?.files.length && onFiles([...clipboardData.files]),
  );

/** What is dropped on the page but on no drop zone. */
export const useDroppedFiles = (onDrop: (transfer: DataTransfer) => void) =>
  useDocumentEvent("drop", ({ dataTransfer }) => dataTransfer?.files.length && onDrop(dataTransfer));

/** Long enough for any browser to have begun reading the file. */
const DOWNLOAD_GRACE_MS = 60_000;

export function download(name: string, content: BlobPart) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
