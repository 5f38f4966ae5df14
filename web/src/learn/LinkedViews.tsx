import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { DiagramOptions, Grid } from "topoprint";
import type { Picture } from "../lab/picture";
import { type PictureExplorer, usePictureExplorer } from "../lab/picture-explorer";
import type { ShapeName } from "../lab/shapes";
import { useTask } from "../state/task";
import { Working } from "../ui/text";
import { engine } from "../worker/pool";

export function useShape(shape: ShapeName): Grid | undefined {
  return useTask(() => engine.openPicture({ name: shape, shape }), [shape]).value?.grid;
}

interface Props {
  picture: Picture | undefined;
  options?: DiagramOptions;
  /** Where the threshold starts. */
  level: number;
  minPersistence?: number;
  children(explorer: PictureExplorer): ComponentChildren;
}

/** Whichever of the Lab's linked views a lesson needs, on one picture. */
export function LinkedViews({ picture, options = {}, level: first, minPersistence, children }: Props) {
  const [level, setLevel] = useState(first);
  const { explorer, error } = usePictureExplorer(picture, options, { level, setLevel, minPersistence });
  return <>{explorer ? children(explorer) : <Working error={error} />}</>;
}
