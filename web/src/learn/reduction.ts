import type { Chain, Reduction, Simplex } from "topoprint";
import { nameOf, sumText } from "./simplex-marks";

export interface Trace extends Reduction {
  complex: Simplex[];
  matrix: Chain[];
}

/** The reduction as it stands between two additions. */
export interface Moment {
  /** The column being reduced. */
  column: number;
  columns: Chain[];
  /** The earlier column with the same pivot, which is added next. Without one, this column is finished. */
  clash?: number;
}

/** Replays the library's steps. The vertices have empty columns, so they pass in the first moment. */
export function momentsOf({ complex, matrix, steps }: Trace): Moment[] {
  const moments: Moment[] = [];
  let columns = matrix;
  for (
    let column = complex.findLastIndex(({ vertices }) => vertices.length === 1);
    column < matrix.length;
    column++
  ) {
    for (const { added, result } of steps.filter((step) => step.column === column)) {
      moments.push({ column, columns, clash: added });
      columns = columns.with(column, result);
    }
    moments.push({ column, columns });
  }
  return moments;
}

/** The pieces and loops that the finished columns have given, as places in the complex. */
export function barsAt({ complex }: Trace, { column, columns, clash }: Moment) {
  const finished = columns.slice(0, clash === undefined ? column + 1 : column);
  return finished.flatMap((rows, birth) => {
    const dimension = (complex[birth]?.vertices.length ?? 0) - 1;
    if (rows.length > 0 || dimension > 1) return [];
    const death = finished.findIndex((other) => other.at(-1) === birth);
    return [{ dimension, birth, death: death < 0 ? undefined : death }];
  });
}

/** What a moment shows, in words. */
export function narrate({ complex, chains }: Trace, { column, columns, clash }: Moment): string {
  const verticesAt = (place: number) => complex[place]?.vertices ?? [];
  const [name, pivot] = [nameOf(verticesAt(column)), columns[column]?.at(-1)];
  if (name.length === 1)
    return "A vertex has no boundary, so its column is empty, and is not drawn. Each of the four starts a piece.";
  if (pivot === undefined) {
    const cycle = sumText((chains[column] ?? []).map(verticesAt));
    return name.length === 2
      ? `Column ${name} is now empty, so ${cycle} is a cycle. A loop is born.`
      : `Column ${name} is now empty, so ${cycle} is a closed surface. A void is born, which the tetrahedron would fill at once.`;
  }
  const row = nameOf(verticesAt(pivot));
  if (clash !== undefined)
    return `Column ${name} has its pivot in row ${row}, as column ${nameOf(verticesAt(clash))} has. Add that column to it.`;
  const atOnce = complex[pivot]?.value === complex[column]?.value ? " at once" : "";
  return `Column ${name} has a pivot of its own, in row ${row}. It ends the ${row.length === 1 ? "piece" : "loop"} born at ${row}${atOnce}.`;
}
