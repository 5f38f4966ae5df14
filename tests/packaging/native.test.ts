import { spawnSync } from "node:child_process";
import { globSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { examplesIn } from "../support/examples.js";
import { root, scratchFolders } from "../support/project.js";
import { countLoops, expected, run, toolchain } from "./support.js";

const scratch = scratchFolders();
const examples = examplesIn("docs/cpp.md");
const example = (words: string) => examples.find(({ code }) => code.includes(words)).code;

/** Builds and runs the manual's first program, with one of its CMake files. */
function expectProgramWorks(cmakeLists: string, prefix = "") {
  const folder = scratch();
  writeFileSync(join(folder, "CMakeLists.txt"), cmakeLists);
  writeFileSync(join(folder, "main.cpp"), example("int main"));
  symlinkSync(join(root, "datasets"), join(folder, "datasets"));
  const tools = [
    `-DCMAKE_CXX_COMPILER=${toolchain}/bin/clang++`,
    `-DCMAKE_PREFIX_PATH=${prefix};${toolchain}`,
  ];
  run(folder, "cmake", "-B", "build", "-G", "Ninja", ...tools);
  run(folder, "cmake", "--build", "build");
  expect(run(folder, "build/example")).toBe(`match\n${expected().loops} loops\n`);
}

test("find_package gives the library", () => {
  const prefix = scratch();
  run(root, "bash", "-ec", example("cmake --install").replace(/(?<=--prefix )\S+/, prefix));
  expectProgramWorks(example("find_package"), prefix);
});

test("FetchContent gives the library", { timeout: 1_800_000 }, () => {
  const commit = run(root, "git", "rev-parse", "HEAD").trim();
  expectProgramWorks(
    example("FetchContent")
      .replace(/(?<=GIT_REPOSITORY )\S+/, `file://${root}`)
      .replace(/(?<=GIT_TAG )\w+/, commit),
  );
});

describe("the archive's tool", () => {
  let folder: string;
  beforeAll(() => {
    folder = scratch();
    run(folder, "tar", "--strip-components=1", "-xzf", globSync(join(root, "build/topoprint-*.tar.gz"))[0]);
  });

  function expectToolWorks(...launcher: string[]) {
    const tool = (...args: string[]) =>
      JSON.parse(run(folder, "env", "-i", ...launcher, "bin/topoprint", ...args));
    const [a, b] = ["1_1", "1_2"].map((name) => `share/topoprint/samples/prints/${name}.png`);
    expect({
      match: tool("verify", a, b, "--json").match,
      loops: countLoops(tool("diagram", a, "--format", "json")),
    }).toEqual(expected());
  }

  test("runs with no checkout and no toolchain", () => {
    const outside = run(folder, "ldd", "bin/topoprint")
      .split("\n")
      .filter((line) => line.includes("=>") && !line.includes(folder));
    for (const line of outside) expect(line).toMatch(/=> \/(usr\/)?lib\S*\/lib(c|m|dl|rt|pthread)\.so/);
    expectToolWorks();
  });

  test("needs no more than glibc 2.28", () => {
    const files = ["bin/topoprint", ...globSync("lib*/topoprint/*", { cwd: folder })];
    const versions = run(folder, "readelf", "--version-info", ...files).matchAll(/GLIBC_2\.(\d+)/g);
    expect(Math.max(...Array.from(versions, (match) => Number(match[1])))).toSatisfy(
      (minor: number) => minor > 0 && minor <= 28,
    );
  });

  // From the package qemu-user. Its qemu64 lacks even SSSE3.
  const qemu = spawnSync("sh", ["-c", "command -v qemu-x86_64"], { encoding: "utf8" }).stdout.trim();
  test.skipIf(!qemu).for(["qemu64", "Nehalem"])("runs on the processor %s", (processor) => {
    expectToolWorks(qemu, "-cpu", processor);
  });
});
