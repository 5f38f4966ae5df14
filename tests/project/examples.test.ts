import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { examplesIn, pages } from "../support/examples.js";
import { cliPath, root, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();

/** A folder with the samples, where `topoprint` is both a command and a package. */
function userFolder() {
  const folder = scratch();
  symlinkSync(join(root, "datasets"), join(folder, "datasets"));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules/topoprint"));
  return folder;
}

function run(cwd: string, command: string, ...args: string[]) {
  const env = { ...process.env, PATH: `${dirname(cliPath)}:${process.env.PATH}` };
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 });
}

const RUNNERS: Record<string, (code: string, folder: string) => string> = {
  // This test itself runs under make, so make is only asked what it would do.
  sh: (code, folder) =>
    run(folder, "bash", "-ec", `make() { command make --dry-run -C "${root}" "$@"; }\n${code}`),
  js(code, folder) {
    writeFileSync(join(folder, "example.mjs"), code);
    return run(folder, "node", "example.mjs");
  },
  cpp(code, folder) {
    writeFileSync(join(folder, "example.cpp"), code);
    const library = [
      `-I${root}/core/include`,
      `${root}/build/native/core/libtopoprint.a`,
      "-ljpeg",
      "-ltiff",
      "-lsqlite3",
      "-lhwy",
      "-pthread",
    ];
    run(folder, `${root}/.toolchain/bin/clang++`, "-std=c++20", "example.cpp", ...library, "-o", "example");
    return run(folder, "./example");
  },
};

function leadsSomewhere(page: string, link: string) {
  const [file, heading] = link.split("#");
  const target = file ? join(root, dirname(page), file) : join(root, page);
  if (!existsSync(target) || !heading) return existsSync(target);
  const anchorOf = (title: string) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  return [...readFileSync(target, "utf8").matchAll(/^#+ (.*)$/gm)].some(
    ([, title]) => anchorOf(title) === heading,
  );
}

for (const page of pages) {
  // pytest runs the Python examples, and the packaging tests the CMake ones and the installation commands.
  const runnable = examplesIn(page).filter(
    ({ language, code }) => !["text", "python", "cmake"].includes(language) && !/^(npm|cmake) /m.test(code),
  );

  test.runIf(runnable.length > 0)(`the examples in ${page} run`, () => {
    const folder = userFolder();
    for (const { language, code } of runnable) {
      expect(Object.keys(RUNNERS)).toContain(language);
      expect(() => RUNNERS[language](code, folder), code).not.toThrow();
    }
  });

  test(`the links in ${page} lead somewhere`, () => {
    const links = readFileSync(join(root, page), "utf8").matchAll(/\]\((?!https?:)([^)\s]+)\)/g);
    expect([...links].map((match) => match[1]).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  });
}
