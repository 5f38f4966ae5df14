import { useLayoutEffect, useState } from "preact/hooks";
import type { Task } from "../state/task";

/** At a phone's closest focus, this puts ridges about seven pixels apart. More would only slow the advice. */
const WANTED = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };

const FAILURES: Record<string, string> = {
  NotAllowedError: "this page may not use the camera. Allow it in the browser’s settings, or choose a photo",
  NotFoundError: "no camera was found. Connect one, or choose a photo",
  NotReadableError: "the camera would not start. Close any other app that uses it, or choose a photo",
};

async function openCamera(): Promise<MediaStream> {
  if (!navigator.mediaDevices) {
    throw new Error("browsers allow the camera only on an HTTPS address. Choose a photo instead");
  }
  return navigator.mediaDevices.getUserMedia({ video: WANTED }).catch(({ name, message }: Error) => {
    throw new Error(FAILURES[name] ?? `the camera would not start (${message}). Choose a photo instead`);
  });
}

/** The camera runs only while it is `wanted`, and its owner is mounted. */
export function useCamera(wanted: boolean): Task<MediaStream> {
  const [camera, setCamera] = useState<Task<MediaStream>>({});
  useLayoutEffect(() => {
    if (!wanted) return;
    let current = true;
    const show = (task: Task<MediaStream>) => current && setCamera(task);
    const opening = openCamera();
    opening.then(
      (stream) => {
        const ended = () => show({ error: new Error("the camera has stopped. Close this and try again") });
        for (const track of stream.getTracks()) track.addEventListener("ended", ended);
        show({ value: stream });
      },
      (error) => show({ error }),
    );
    return () => {
      current = false;
      setCamera({});
      // The user may grant the permission after the dialog has closed.
      opening.then(stop, () => {});
    };
  }, [wanted]);
  return camera;
}

function stop(stream: MediaStream) {
  for (const track of stream.getTracks()) track.stop();
}

export function hasTorch(track: MediaStreamTrack): boolean {
  const { torch } = (track.getCapabilities?.() ?? {}) as { torch?: boolean | boolean[] };
  return [torch].flat().includes(true);
}

/** A camera ignores those of these wishes that it cannot meet. */
export function setTorch(track: MediaStreamTrack, torch: boolean) {
  const advanced: object[] = [{ torch }, { focusMode: "continuous" }];
  track.applyConstraints({ advanced }).catch(() => {});
}

/** False while the tab is in the background. */
export function useTabInFront(): boolean {
  const [inFront, setInFront] = useState(!document.hidden);
  useLayoutEffect(() => {
    const update = () => setInFront(!document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  return inFront;
}
