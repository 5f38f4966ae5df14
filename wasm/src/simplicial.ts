import type { Core } from "./core.js";

export interface Simplex {
  /** Ascending. A k-simplex has k + 1. */
  vertices: number[];
  /** When it enters. */
  value: number;
}

/** Each point's coordinates, in any number of dimensions. */
export type PointCloud = readonly (readonly number[])[];

export interface RipsOptions {
  /** Of the homology wanted; simplices go one dimension higher. The default is 1, for loops. */
  maxDimension?: number;
  /** Longer edges never enter. */
  maxDistance?: number;
  /** `ripsPersistence` keeps only the pairs that live longer than this. */
  minPersistence?: number;
}

/** A sum of simplices, as their places in a complex, ascending. Also a column, as the rows that hold a 1. */
export type Chain = number[];

/** One addition of an earlier column, whose pivot (its last row) was the same as this column's. */
export interface ReductionStep {
  column: number;
  added: number;
  result: Chain;
}

/** R = D V. A pivot in row i of column j of R pairs simplex i, a birth, with simplex j, its death. */
export interface Reduction {
  /** R, in which no two columns have the same pivot. */
  reduced: Chain[];
  /** V. Where a column of R is empty, this is the cycle born there. */
  chains: Chain[];
  /** In order, if they were asked for. */
  steps: ReductionStep[];
}

/** The pairs of one dimension, in order of birth. Distances and vectorisations take it as their bars. */
export interface SimplicialDiagram {
  birth: number[];
  death: number[];
  birthSimplex: number[][];
  /** Empty for a pair that never dies. */
  deathSimplex: number[][];
  /** For each pair, the simplices of a cycle that is new at its birth and becomes a boundary at its death. */
  cycle: number[][][];
}

/**
 * Small simplicial complexes, over Z/2. More than 1,500,000 simplices are refused: about 1,000 points fit with
 * their loops. For large point clouds, use Ripser.
 */
export interface SimplicialApi {
  /** These simplices and all their faces, in order of entry. A value is 0 unless given. */
  simplicialComplex(simplices: readonly { vertices: readonly number[]; value?: number }[]): Simplex[];
  /** The Vietoris-Rips complex, in order of entry. A simplex enters at the length of its longest edge. */
  ripsComplex(points: PointCloud, options?: RipsOptions): Simplex[];
  /** Column j holds the faces of simplex j. */
  boundaryMatrix(complex: readonly Simplex[]): Chain[];
  /** The standard algorithm, left to right, on any matrix over Z/2. */
  reduceColumns(columns: readonly Chain[], options?: { steps?: boolean }): Reduction;
  /** A diagram for each dimension of the complex. Pairs of zero length are left out. */
  simplicialPersistence(complex: readonly Simplex[]): SimplicialDiagram[];
  /** A diagram for each dimension up to `maxDimension`. Pairs of zero length are left out. */
  ripsPersistence(points: PointCloud, options?: RipsOptions): SimplicialDiagram[];
  /** Points from a table as a spreadsheet saves or copies it, and the headings of the columns used. */
  readPoints(text: string): { points: number[][]; columns: string[] };
}

/** @internal */
export function simplicialApi(core: Core): SimplicialApi {
  return {
    simplicialComplex: (simplices) => core.simplicialComplex(simplices),
    ripsComplex: (points, options) => core.ripsComplex(points, options),
    boundaryMatrix: (complex) => core.boundaryMatrix(complex),
    reduceColumns: (columns, options) => core.reduceColumns(columns, options),
    simplicialPersistence: (complex) => core.simplicialPersistence(complex),
    ripsPersistence: (points, options) => core.ripsPersistence(points, options),
    readPoints: (text) => core.readPoints(text),
  };
}
