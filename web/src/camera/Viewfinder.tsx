import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FrameAssessment } from "topoprint";
import { INK } from "../plots/colors";
import { Halo } from "../plots/Halo";
import { Checkbox } from "../ui/controls";
import { sentence } from "../ui/format";
import { Problem } from "../ui/Problem";
import { hasTorch, setTorch } from "./stream";
import { frameOf, watch } from "./watch";

/** The guide's radius, and how far its tip is above the middle, as shares of the frame's shorter side. */
const GUIDE_RADIUS = 0.2;
const GUIDE_RISE = 0.3;

/** An upright fingertip that comes in from the bottom. */
function guidePath(width: number, height: number): string {
  const side = Math.min(width, height);
  const radius = GUIDE_RADIUS * side;
  const shoulder = height / 2 - GUIDE_RISE * side + radius;
  return `M${width / 2 - radius} ${height}V${shoulder}a${radius} ${radius} 0 0 1 ${2 * radius} 0V${height}`;
}

/** The live picture, with the guide, the finger that was found and the advice. */
export function Viewfinder({ stream, onFrame }: { stream: MediaStream; onFrame(frame: ImageData): void }) {
  const video = useRef<HTMLVideoElement>(null);
  const [track] = stream.getVideoTracks();
  const [size, setSize] = useState<{ width: number; height: number }>();
  const [latest, setLatest] = useState<FrameAssessment>();
  const [message, setMessage] = useState("Put the pad of one fingertip in the outline");
  const [error, setError] = useState<Error>();
  const [lit, setLit] = useState(true);
  const take = useRef(onFrame);
  take.current = onFrame;

  useLayoutEffect(() => track && setTorch(track, lit), [track, lit]);
  useLayoutEffect(() => {
    if (!video.current) return;
    video.current.srcObject = stream;
    let previous: FrameAssessment | undefined;
    function onAdvice(assessment: FrameAssessment) {
      setLatest(assessment);
      // Advice that changed with every frame could be neither read nor spoken.
      if (assessment.advice === previous?.advice) setMessage(assessment.message);
      previous = assessment;
    }
    return watch(video.current, { onAdvice, onBest: (frame) => take.current(frame), onError: setError });
  }, [stream]);

  // A camera that faces the user is easier to aim as a mirror. The photo itself is not mirrored.
  const facesUser = track?.getSettings().facingMode !== "environment";
  return (
    <>
      <div class={facesUser ? "viewfinder mirrored" : "viewfinder"} data-advice={latest?.advice}>
        <video
          ref={video}
          autoplay
          muted
          playsInline
          aria-label="What the camera sees"
          onResize={({ currentTarget }) =>
            setSize({ width: currentTarget.videoWidth, height: currentTarget.videoHeight })
          }
        />
        {size && (
          <svg class="layer marks" viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden="true">
            <Halo color={INK}>
              <path d={guidePath(size.width, size.height)} stroke-dasharray="8 10" />
            </Halo>
            <polygon
              class="found hairline"
              points={latest?.outline.map(({ x, y }) => `${x},${y}`).join(" ")}
            />
          </svg>
        )}
      </div>
      <p class="camera-advice" role="status">
        {sentence(message)}
      </p>
      <Problem error={error} />
      <div class="row">
        <button
          type="button"
          disabled={!size?.width}
          onClick={() => video.current && onFrame(frameOf(video.current))}
        >
          Take it now
        </button>
        {track && hasTorch(track) && <Checkbox label="Torch" value={lit} onChange={setLit} />}
      </div>
    </>
  );
}
