import { load } from "topoprint";
import { expect, test } from "vitest";
import { failure } from "../support/project.js";

const topoprint = await load();

test("a rectangle read from CSV has one loop, from its long side to its diagonal", () => {
  const { points, columns } = topoprint.readPoints("x;y\r\n0;0\r\n1,5;0\r\n1,5;2\r\n0;2\r\n");
  expect(columns).toEqual(["x", "y"]);
  const [pieces, loops] = topoprint.ripsPersistence(points);
  expect(pieces.death.toSorted()).toEqual([1.5, 1.5, 2, Infinity]);
  expect(loops).toMatchObject({ birth: [2], death: [2.5], birthSimplex: [[1, 2]] });
  expect(loops.cycle[0].map(String).toSorted()).toEqual(["0,1", "0,3", "1,2", "2,3"]);
  expect(topoprint.simplicialPersistence(topoprint.ripsComplex(points))[1]).toEqual(loops);
  expect(topoprint.ripsPersistence(points, { maxDistance: 2 })[1].death).toEqual([Infinity]);
  const long = topoprint.ripsPersistence(points, { minPersistence: 1.5 });
  expect(long.map(({ death }) => death.toSorted())).toEqual([[2, Infinity], []]);
  expect(topoprint.bottleneckDistance(loops, { birth: [], death: [] })).toBe(0.25);
});

test("the reduction of a triangle, step by step", () => {
  const matrix = topoprint.boundaryMatrix(topoprint.simplicialComplex([{ vertices: [2, 0, 1] }]));
  expect(matrix).toEqual([[], [], [], [0, 1], [0, 2], [1, 2], [3, 4, 5]]);
  const { reduced, chains, steps } = topoprint.reduceColumns(matrix, { steps: true });
  expect(steps).toEqual([
    { column: 5, added: 4, result: [0, 1] },
    { column: 5, added: 3, result: [] },
  ]);
  expect([reduced[5], chains[5]]).toEqual([[], [3, 4, 5]]);
});

test("ragged points and large clouds are refused", () => {
  expect(() => topoprint.ripsPersistence([[0, 0], [1]])).toThrow(failure("invalid_argument"));
  expect(() => topoprint.ripsComplex(Array(300).fill([0]))).toThrow(failure("limit_exceeded"));
});
