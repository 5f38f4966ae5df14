import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliJson, expectRefusal, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const print = (name: string) => sample(`prints/${name}.png`);
const photo = (name: string) => sample(`photos/${name}.png`);

test("the sample photos match each other and their finger's scan, and say that the rate is simulated", () => {
  expect(cli("verify", photo("1_1"), photo("1_2"))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("simulation"),
  });
  expect(cli("verify", photo("1_1"), print("1_3")).status).toBe(0);
  expect(cli("verify", photo("1_1"), print("2_1")).status).toBe(1);
});

test("synth photographs a folder of prints", () => {
  const [prints, photos] = [scratch(), scratch()];
  copyFileSync(print("4_1"), join(prints, "a.png"));
  expect(cli("synth", photos, "--photos", "--from", prints, "--background", "wood").status).toBe(0);
  expect(cli("verify", join(photos, "a.png"), print("4_2")).status).toBe(0);
  expectRefusal(cli("synth", photos, "--from", prints), /need --photos/);
  copyFileSync(print("5_1"), join(prints, "a.tif"));
  expectRefusal(
    cli("synth", scratch(), "--photos", "--from", prints, "--width", 240, "--height", 320),
    /two of the prints.*a\.png/,
  );
});

test("--details gives a pose that carries each vortex near to its partner", () => {
  const { pose, pairs, evidence, match } = cliJson("verify", print("1_1"), print("1_2"), "--details");
  expect(match).toBe(true);
  expect(evidence.matched_vortices).toBeGreaterThan(0);
  expect(pairs.length).toBeGreaterThan(8);
  const [cos, sin] = [pose.scale * Math.cos(pose.rotation), pose.scale * Math.sin(pose.rotation)];
  for (const { a, b } of pairs) {
    const [x, y] = [pose.shift[0] + cos * a[0] - sin * a[1], pose.shift[1] + sin * a[0] + cos * a[1]];
    expect(Math.hypot(x - b[0], y - b[1])).toBeLessThan(20);
  }
});

test("-o draws a line for each pair, and keeps a file's name as text", () => {
  const folder = scratch();
  const [hostile, drawing] = [join(folder, "<script>&.png"), join(folder, "match.svg")];
  copyFileSync(print("1_1"), hostile);
  const { pairs } = cliJson("verify", hostile, photo("1_2"), "--details", "-o", drawing);
  const svg = readFileSync(drawing, "utf8");
  expect(svg.match(/<line /g)).toHaveLength(pairs.length);
  expect(svg).toContain("&#60;script&#62;&#38;.png");
  expect(svg).not.toContain("<script");
  const pictures = [...svg.matchAll(/base64,([^"]+)/g)].map((found) => Buffer.from(found[1], "base64"));
  expect(pictures.map((png) => png.subarray(-8, -4).toString())).toEqual(Array(4).fill("IEND"));
});

test("-o refuses another format, and what has no vortices", () => {
  const drawing = join(scratch(), "match.svg");
  expectRefusal(cli("verify", print("1_1"), print("1_2"), "-o", `${drawing}.png`), /\.svg/);
  expectRefusal(cli("verify", sample("irises/1_1.png"), sample("irises/1_2.png"), "-o", drawing), /vortex/);
  expect(existsSync(drawing)).toBe(false);
});
