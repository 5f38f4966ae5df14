import type { Core } from "./core.js";
import type { Grid } from "./images.js";

type Numbers = Float32Array | Float64Array | readonly number[];

export interface SinkhornOptions {
  /** Weight of the entropy, in units of cost. Smaller gives a sharper plan. The default is 0.12. */
  epsilon?: number;
  /** Each fits the rows and then the columns. If set, exactly so many are run; 0 returns the kernel. */
  rounds?: number;
  /** The `marginalError` to reach, or else throw, unless `rounds` is set. The default is 1e-5. */
  tolerance?: number;
  /** An extra row and column that take this share of each side's mass, at this cost. */
  dustbin?: { mass: number; cost: number };
}

export interface Transport {
  /** The mass moved from each row to each column. A dustbin is the last row and column. */
  plan: Grid<Float32Array>;
  /** The sum of plan times cost. */
  cost: number;
  /** How far the row sums, or the column sums, are from their masses in all, as a share of the total. */
  marginalError: number;
}

export interface TransportApi {
  /** Entropic optimal transport between masses of equal total. `costs` has a row for each row mass. */
  sinkhorn(
    costs: Grid<Numbers>,
    rowMasses: Numbers,
    columnMasses: Numbers,
    options?: SinkhornOptions,
  ): Transport;
}

/** @internal */
export function transportApi(core: Core): TransportApi {
  return { sinkhorn: (costs, rows, columns, options) => core.sinkhorn(costs, rows, columns, options) };
}
