import { useLayoutEffect, useState } from "preact/hooks";
import { useShown } from "../state/route";
import { useTask } from "../state/task";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import type { Source } from "../worker/pictures";

export interface CameraProps {
  /** Of the slot that gets the photo. */
  title: string;
  onPhoto(source: Source): void;
}

/** The dialog is downloaded when it is first wanted. Leaving the view closes it. */
export function CameraButton(props: CameraProps) {
  const [open, setOpen] = useState(false);
  const shown = useShown();
  useLayoutEffect(() => setOpen(false), [shown]);
  const { value: loaded, error } = useTask(() => (open ? import("./CameraDialog") : undefined), [open]);
  return (
    <>
      <button type="button" aria-label={`Use the camera for ${props.title}`} onClick={() => setOpen(true)}>
        <Icon name="camera" />
        Use the camera
      </button>
      <Problem
        error={error && new Error("the camera could not be loaded; check the connection and reload")}
      />
      {loaded && <loaded.CameraDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
