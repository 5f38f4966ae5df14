import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { cliJson, root, sample } from "../support/project.js";

export const toolchain = realpathSync(join(root, ".toolchain"));

export const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 });

export const countLoops = ({ pairs }: { pairs: { dim: number }[] }) =>
  pairs.filter(({ dim }) => dim === 1).length;

/** What the checkout's own tool finds for the sample pair. */
export const expected = () => ({
  match: true,
  loops: countLoops(cliJson("diagram", sample("prints/1_1.png"), "--format", "json")),
});
