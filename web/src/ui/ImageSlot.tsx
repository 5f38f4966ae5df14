import type { ComponentChildren } from "preact";
import type { Capture, Quality } from "topoprint";
import { GridImage } from "../plots/GridImage";
import { FingerBoxes } from "./FingerBoxes";
import { FileButton, useDropZone } from "./files";
import { sentence } from "./format";
import { Icon } from "./Icon";
import { Problem } from "./Problem";
import { type Entry, isOwn } from "./pair";
import { fingersIn, type SlotState } from "./slot";
import { SUBJECTS } from "./subjects";

const KINDS = { scan: "Scan", photo: "Photo", eye: "Eye", strip: "Strip" };

function QualityLine({ kind, quality, advice, title }: Quality & { title: string }) {
  return (
    <div class="note slot-quality">
      <p>
        {KINDS[kind]} quality{" "}
        <strong>
          <data value={quality}>{quality}</data>
        </strong>
      </p>
      <meter min={0} max={100} value={quality} aria-label={`Quality of ${title}, out of 100`} />
      {advice && <p class="slot-advice">{sentence(advice)}</p>}
    </div>
  );
}

interface Props extends SlotState {
  title: string;
  entry: Entry | undefined;
  /** The capture that the verdict is about. */
  chosen?: Capture;
  onFiles(files: File[]): void;
  onEmpty(): void;
  /** Takes a misplaced image to its own view. */
  onMove(): void;
  /** Beside the one that chooses a file. */
  buttons?: ComponentChildren;
  /** Under the image's quality. */
  fields?: ComponentChildren;
}

function Content({ title, entry, picture, reading, misplaced, error, chosen }: Props) {
  if (picture) {
    const fingers = reading ? fingersIn(reading) : [];
    return (
      <GridImage grid={picture.preview} label={`${title}: ${entry?.source.name}`}>
        {fingers.length > 1 && <FingerBoxes {...{ picture, fingers, chosen }} />}
      </GridImage>
    );
  }
  if (reading || misplaced) return <p>A template, which holds no picture</p>;
  return <p>{entry && !error ? "Opening…" : "Drop or paste an image here"}</p>;
}

/** A drop zone with its image and quality. The buttons come first, so that no result moves them under a click. */
export function ImageSlot(props: Props) {
  const { title, entry, picture, reading, misplaced, error, onFiles, onEmpty, onMove, buttons, fields } =
    props;
  const dropZone = useDropZone((transfer) => onFiles([...transfer.files]));
  const name = entry?.source.name;
  return (
    <section class="card slot" aria-label={title} {...dropZone}>
      <div class="slot-heading">
        <strong>{title}</strong>
        {entry && (
          <button type="button" class="plain" aria-label={`Remove ${title}`} title="Remove" onClick={onEmpty}>
            <Icon name="cross" />
          </button>
        )}
      </div>
      <div class="slot-buttons">
        <FileButton label={`Choose a file for ${title}`} multiple onFiles={onFiles}>
          Choose a file
        </FileButton>
        {buttons}
      </div>
      <Problem error={error} />
      {misplaced && (
        <div class="problem slot-offer" role="alert">
          <p>This shows {SUBJECTS[misplaced].noun}.</p>
          <button type="button" class="primary" onClick={onMove}>
            Open it in {SUBJECTS[misplaced].view}
          </button>
        </div>
      )}
      <div class="slot-picture">
        <Content {...props} />
        {entry && !isOwn(entry) && <span class="tag">Synthetic</span>}
      </div>
      <p class="note slot-name">
        <bdi title={name}>{name ?? "No image yet"}</bdi>
        {picture && (
          <span>
            {picture.grid.width} × {picture.grid.height} px
          </span>
        )}
      </p>
      {reading && <QualityLine {...reading.quality} title={title} />}
      {fields}
    </section>
  );
}
