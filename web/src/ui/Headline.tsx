import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useShown } from "../state/route";

interface Props {
  text: string;
  badge?: ComponentChildren;
  /** When it changes, the headline must be seen again. */
  news: unknown;
}

/** The verdict in a line. While its place is further down, or is off screen and has news, it is pinned to the screen. */
export function Headline({ text, badge, news }: Props) {
  const place = useRef<HTMLDivElement>(null);
  const [pinned, setPinned] = useState(false);
  const sighting = useMemo(() => ({ seen: false }), [text, news]);
  const shown = useShown();
  useLayoutEffect(() => {
    if (!shown) return;
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { intersectionRatio, boundingClientRect } of entries) {
          // A box at a fractional position is never reported as wholly inside.
          const inView = intersectionRatio >= 0.95;
          sighting.seen ||= inView;
          setPinned(!inView && (!sighting.seen || boundingClientRect.top > 0));
        }
      },
      { threshold: [0, 0.95] },
    );
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, [sighting, shown]);

  return (
    <div ref={place} class="verdict-place">
      <div class={pinned ? "verdict-heading pinned" : "verdict-heading"}>
        {badge}
        <h2>{text}</h2>
        {pinned && (
          <button type="button" onClick={() => place.current?.closest("section")?.scrollIntoView()}>
            Details
          </button>
        )}
      </div>
    </div>
  );
}
