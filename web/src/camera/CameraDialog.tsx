import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { FileButton } from "../ui/files";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import type { Source } from "../worker/pictures";
import type { CameraProps } from "./CameraButton";
import { useCamera, useTabInFront } from "./stream";
import { Viewfinder } from "./Viewfinder";
import "./camera.css";

export function CameraDialog({ title, onPhoto, onClose }: CameraProps & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The camera app needs the camera for itself, and a frame taken meanwhile would close the dialog on it.
  const [choosing, setChoosing] = useState(false);
  const { value: stream, error } = useCamera(useTabInFront() && !choosing);
  const isPhone = matchMedia("(pointer: coarse)").matches;

  function finish(source: Source) {
    dialog.current?.close();
    onPhoto(source);
  }

  return (
    <dialog ref={dialog} class="card camera" aria-labelledby={heading} onClose={onClose}>
      <div class="camera-heading">
        <h2 id={heading}>A photo for {title}</h2>
        <button type="button" class="plain" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="cross" />
        </button>
      </div>
      <Problem error={error} />
      {stream ? (
        <Viewfinder stream={stream} onFrame={(frame) => finish({ name: "From the camera", frame })} />
      ) : choosing ? (
        <button type="button" onClick={() => setChoosing(false)}>
          Back to the live picture
        </button>
      ) : (
        !error && <p role="status">Waiting for the camera…</p>
      )}
      {(isPhone || error) && (
        <div class="row">
          <FileButton
            camera={isPhone}
            onOpen={() => setChoosing(!error)}
            onFiles={([file]) => file && finish({ name: file.name, file })}
          >
            {isPhone ? "Camera app (focuses closer)" : "Choose a photo"}
          </FileButton>
        </div>
      )}
      <p class="note">The best frame is taken by itself. Nothing is stored or sent.</p>
    </dialog>
  );
}
