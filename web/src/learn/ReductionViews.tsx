import { barPath } from "../lab/Barcode";
import { kindOf } from "../lab/explorer";
import { Marker, Plot } from "../plots/Plot";
import { barsAt, type Moment, type Trace } from "./reduction";
import { nameOf } from "./simplex-marks";

type Props = { trace: Trace; moment: Moment };

/** In the drawing's own units: a cell, and the room for the names of rows and columns. */
const CELL = 24;
const HEADING = { left: 30, top: 38 };

/** Without the vertices' columns and the triangles' rows, which are empty. */
export function ReductionMatrix({ trace: { complex }, moment: { column, columns, clash } }: Props) {
  const named = complex.map(({ vertices }, place) => ({ place, name: nameOf(vertices) }));
  const rows = named.filter(({ name }) => name.length < 3);
  const shown = named.filter(({ name }) => name.length > 1);
  const [width, height] = [HEADING.left + CELL * shown.length, HEADING.top + CELL * rows.length];
  const middleOf = (row: number) => HEADING.top + CELL * (0.5 + rows.findIndex(({ place }) => place === row));
  return (
    <svg
      class="reduction"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label="The boundary matrix, as far as it is reduced"
    >
      {rows.map(({ place, name }) => (
        <g key={place} transform={`translate(0 ${middleOf(place)})`}>
          <text x={HEADING.left / 2}>{name}</text>
          <path d={`M${HEADING.left} ${CELL / 2}H${width}`} />
        </g>
      ))}
      {shown.map(({ place, name }, index) => {
        const isFinished = place < column || (place === column && clash === undefined);
        return (
          <g
            key={place}
            class={place > column ? "later" : undefined}
            transform={`translate(${HEADING.left + CELL * (index + 0.5)} 0)`}
          >
            {(place === column || place === clash) && (
              <rect
                class={place === column ? "current" : "clash"}
                x={-CELL / 2}
                y={1}
                width={CELL}
                height={height - 2}
                rx={4}
              />
            )}
            <text transform={`translate(0 ${HEADING.top / 2}) rotate(-90)`}>{name}</text>
            {columns[place]?.map((row, position, all) => {
              const isPivot = position === all.length - 1 && place <= column;
              return (
                <g
                  key={row}
                  class={isPivot && isFinished ? "pivot" : undefined}
                  transform={`translate(0 ${middleOf(row)})`}
                >
                  {isPivot && (
                    <circle
                      r={10}
                      stroke={kindOf(name.length - 2).color}
                      fill={isFinished ? kindOf(name.length - 2).color : "none"}
                    />
                  )}
                  <text>1</text>
                </g>
              );
            })}
          </g>
        );
      })}
    </svg>
  );
}

/** A bar runs on until a pivot ends it. The one that the current edge or triangle starts or ends is outlined. */
export function BarsSoFar({ trace, moment }: Props) {
  const { complex } = trace;
  const valueAt = (place = -1) => complex[place]?.value ?? Infinity;
  const nameAt = (place = -1) => nameOf(complex[place]?.vertices ?? []);
  const rows = complex.filter(
    ({ vertices }, place) => vertices.length < 3 && trace.reduced[place]?.length === 0,
  );
  return (
    <Plot
      label="The bars found so far"
      x={{ label: "Threshold (distance)", domain: [0, 1.7 * (complex.at(-1)?.value || 1)] }}
      y={{ label: "Bars so far", domain: [rows.length + 0.3, 0], kind: "none" }}
    >
      {(frame) => (
        <>
          {barsAt(trace, moment).map(({ dimension, birth, death }, row) => (
            <g key={birth}>
              <path
                class={
                  (dimension > 0 && birth === moment.column) || death === moment.column
                    ? "bar selected"
                    : "bar"
                }
                d={barPath(frame, row, { birth: valueAt(birth), death: valueAt(death) })}
                fill={kindOf(dimension).color}
                fill-opacity={death === undefined ? 0.4 : 1}
              />
              <text
                class="emphasis"
                x={frame.right - frame.em}
                y={frame.y(row + 0.5) + 0.35 * frame.em}
                text-anchor="end"
              >
                {nameAt(birth)} to {death === undefined ? "?" : nameAt(death)}
              </text>
            </g>
          ))}
          <Marker frame={frame} at={valueAt(moment.column)} />
        </>
      )}
    </Plot>
  );
}
