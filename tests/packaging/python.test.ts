import { globSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, sample, scratchFolders } from "../support/project.js";
import { expected, run, toolchain } from "./support.js";

const scratch = scratchFolders();
const python = join(toolchain, "bin/python3.12");
const LONG = { timeout: 1_800_000 };
const PROGRAM = `
import json, sys, topoprint as tp
print(json.dumps({"match": tp.verify(*sys.argv[1:]).match, "loops": len(tp.diagram(sys.argv[1])[1])}))`;

function pip(folder: string, ...args: string[]) {
  const compiler = [`CXX=${toolchain}/bin/clang++`, `CMAKE_PREFIX_PATH=${toolchain}`];
  run(
    folder,
    "env",
    ...compiler,
    python,
    "-m",
    "pip",
    ...args,
    "--no-build-isolation",
    "--no-deps",
    "--no-index",
  );
}

function expectPackageWorks(folder: string) {
  const linked = run(folder, "ldd", ...globSync("topoprint/_core*.so", { cwd: folder }));
  expect(linked).not.toMatch(/not found|\.toolchain/);
  const pair = ["1_1", "1_2"].map((name) => sample(`prints/${name}.png`));
  expect(JSON.parse(run(folder, "env", "-i", python, "-c", PROGRAM, ...pair))).toEqual(expected());
}

test("a wheel works in an empty folder", LONG, () => {
  const [wheels, folder] = [scratch(), scratch()];
  pip(wheels, "wheel", root);
  pip(folder, "install", "--target", ".", ...globSync(join(wheels, "*.whl")));
  expectPackageWorks(folder);
});

test("pip installs from a git URL", LONG, () => {
  const folder = scratch();
  pip(
    folder,
    "install",
    "--target",
    ".",
    `git+file://${root}@${run(root, "git", "rev-parse", "HEAD").trim()}`,
  );
  expectPackageWorks(folder);
});
