import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/project.js";

// A module may include itself and the rows above it.
const ROWS = [
  ["base"],
  ["image", "text"],
  ["codecs", "topology", "transport", "learn"],
  ["fingerprint", "iris", "synthetic"],
  ["matching"],
  ["study", "store"],
];

const rowOf = (module: string) => ROWS.findIndex((row) => row.includes(module));

function forbiddenIncludes(module: string, source: string) {
  const included = [...source.matchAll(/^#include ["<](?:topoprint\/|\.\.\/)?(\w+)\//gm)].map(
    (match) => match[1],
  );
  return included.filter((other) => other !== module && rowOf(other) >= rowOf(module));
}

function sources(pattern: string) {
  const paths = globSync(pattern, { cwd: root });
  expect(paths).not.toEqual([]);
  return paths.map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
}

test("the check sees an include from the same row or a lower one", () => {
  const source = '#include "topoprint/iris/a.hpp"\n#include "study/b.hpp"\n#include "topoprint/image/c.hpp"';
  expect(forbiddenIncludes("fingerprint", source)).toEqual(["iris", "study"]);
});

test("each module includes only those above it, none prints, and only the store opens files", () => {
  for (const { path, text } of sources("core/{include/topoprint,src}/*/**/*.{hpp,cpp}")) {
    const module = path.replace(/^core\/(include\/topoprint|src)\//, "").split("/")[0];
    expect(rowOf(module), path).not.toBe(-1);
    expect(forbiddenIncludes(module, text), path).toEqual([]);
    expect(text, path).not.toMatch(/<(iostream|fstream|random)>|\bf?printf\(/);
    if (module !== "store") expect(text, path).not.toMatch(/<filesystem>|\bfopen\(/);
  }
});

test("there are at most 24 public headers, and they include no private one", () => {
  const headers = sources("core/include/**/*.hpp");
  expect(headers.length).toBeLessThanOrEqual(24);
  for (const { path, text } of headers) expect(text, path).not.toMatch(/^#include "(?!topoprint\/)/m);
});

test("the site reaches the library through its package alone", () => {
  for (const { path, text } of sources("web/src/**/*.{ts,tsx}"))
    expect(text, path).not.toMatch(/from "[./]*wasm\//);
});
