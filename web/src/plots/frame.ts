import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Interval } from "./colors";

export interface Axis {
  /** With its unit. */
  label: string;
  domain: Interval;
  /** `count` has whole ticks only, `short` has room for two digits, and `none` has no ticks. */
  kind?: "linear" | "log" | "count" | "short" | "none";
  format?(value: number): string;
  /** No tick lies past this value, on the way to the domain's end. */
  lastTick?: number;
}

export type Scale = ScaleContinuousNumeric<number, number>;

/** Where a plot's data lie, in CSS pixels. */
export interface Frame {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
  width: number;
  height: number;
  /** The size of the labels, which everything else follows. */
  em: number;
}

/** Room for the labels, in their own size. */
const MARGIN = {
  left: { linear: 4.6, log: 4.6, count: 4.6, short: 3.4, none: 1.7 },
  right: 1.5,
  top: 0.7,
  bottom: 3.1,
};

function useBox(element: RefObject<HTMLElement | null>) {
  const [box, setBox] = useState<{ width: number; height: number; em: number }>();
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    function measure(box: HTMLElement) {
      const { clientWidth: width, clientHeight: height } = box;
      const em = Number.parseFloat(getComputedStyle(box).fontSize);
      if (width > 0)
        setBox((old) => (old?.width === width && old.height === height ? old : { width, height, em }));
    }
    measure(target);
    const observer = new ResizeObserver(() => measure(target));
    observer.observe(target);
    return () => observer.disconnect();
  }, []);
  return box;
}

const scaleOf = ({ kind, domain }: Axis, range: Interval): Scale =>
  kind === "log" ? scaleLog(domain, range) : scaleLinear(domain, range);

/** It keeps its identity until the size or a domain changes, so that drawing can be cached on it. */
export function useFrame(element: RefObject<HTMLElement | null>, x: Axis, y: Axis): Frame | undefined {
  const box = useBox(element);
  return useMemo(() => {
    if (!box) return undefined;
    const left = box.em * MARGIN.left[y.kind ?? "linear"];
    const right = box.width - box.em * MARGIN.right;
    const top = box.em * MARGIN.top;
    const bottom = box.height - box.em * MARGIN.bottom;
    return { ...box, left, right, top, bottom, x: scaleOf(x, [left, right]), y: scaleOf(y, [bottom, top]) };
  }, [box, ...x.domain, ...y.domain]);
}
