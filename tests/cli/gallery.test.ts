import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { cli, cliJson, cliPath, expectRefusal, root, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const print = (name: string) => sample(`prints/${name}.png`);
const fixture = (name: string) => join(root, "tests/fixtures", name);
const entriesIn = (gallery: string) => cliJson("gallery", "list", gallery, "--json").entries;
const best = (probe: string, gallery: string) => cliJson("identify", probe, gallery, "--json").candidates[0];

function enrolled(...names: string[]) {
  const gallery = join(scratch(), "who? #1 100%.db");
  expect(cli("enrol", gallery, ...names.map(print)).status).toBe(0);
  return gallery;
}

function withDatabase<T>(path: string, use: (database: DatabaseSync) => T) {
  using database = new DatabaseSync(path);
  return use(database);
}

describe("templates", () => {
  test("stand for their images in every command that matches", () => {
    const folder = scratch();
    const names = ["1_1", "1_2", "2_1", "2_2"];
    for (const name of names)
      expect(cli("extract", print(name), "-o", join(folder, `${name}.tpt`)).status).toBe(0);
    const stored = join(folder, "1_1.tpt");
    const bytes = readFileSync(stored);
    expect(bytes.readUInt32LE(bytes.length - 4)).toBe(crc32(bytes.subarray(0, -4)));

    expect(cliJson("verify", stored, print("1_2"), "--json")).toEqual(
      cliJson("verify", print("1_1"), print("1_2"), "--json"),
    );
    expect(best(print("2_3"), folder)).toMatchObject({ subject: "2", match: true });
    expect(
      cliJson("benchmark", folder, "--methods", "vortex", "--protocol", "all-pairs", "--json").methods.vortex
        .eer,
    ).toBe(0);
    const [fromTemplate, fromImage] = cliJson("quality", stored, print("1_1"), "--json").images;
    expect(fromTemplate).toEqual({ ...fromImage, file: stored });
    expect(fromImage).toMatchObject({ kind: "scan", advice: expect.stringMatching(/\w/) });

    expectRefusal(
      cli("extract", stored, "--method", "lpot", "-o", join(scratch(), "a.tpt")),
      /not extracted for lpot/,
    );
    writeFileSync(stored, bytes.subarray(0, 2000));
    expectRefusal(cli("verify", stored, print("1_2")), /1_1\.tpt: the template is damaged/);
  });

  test("become minutiae by the output's extension", () => {
    const folder = scratch();
    for (const name of ["a.xyt", "a.iso"]) cli("extract", print("1_1"), "-o", join(folder, name));
    expect(readFileSync(join(folder, "a.xyt"), "utf8")).toMatch(/^(\d+ \d+ \d+ \d+\n){15,}$/);
    expect(readFileSync(join(folder, "a.iso"), "latin1").slice(0, 3)).toBe("FMR");
    expectRefusal(cli("extract", sample("irises/1_1.png"), "-o", join(folder, "b.xyt")), /only a finger/);
  });
});

describe("a gallery file", () => {
  test("is its owner's alone, skips what it holds, and names what it refuses", () => {
    const gallery = enrolled("1_1", "1_2", "2_1");
    expect(statSync(gallery).mode & 0o777).toBe(0o600);
    const torn = join(scratch(), "3_9.png");
    writeFileSync(torn, "torn");
    expect(cliJson("enroll", gallery, print("1_1"), print("3_1"), torn, "--json")).toMatchObject({
      added: 1,
      already_there: 1,
      failures: [{ file: torn }],
    });
    const { candidates } = cliJson("identify", print("1_3"), gallery, "--json");
    expect(candidates.map(({ subject }) => subject).sort()).toEqual(["1", "2", "3"]);
    expect(candidates[0]).toMatchObject({ subject: "1", decision: "match" });
    expect(candidates[0].score).toBe(cliJson("verify", print("1_3"), candidates[0].file, "--json").score);
    expect(cli("identify", print("4_1"), gallery).status).toBe(1);
  });

  test("holds eyes beside fingers", () => {
    const gallery = enrolled("1_1");
    expectRefusal(cli("identify", sample("irises/2_2.png"), gallery), /nothing to compare an eye with/);
    cli("enrol", gallery, sample("irises/2_1.png"), "--subject", "1");
    cli("enrol", gallery, print("2_1"));
    expect(best(sample("irises/2_2.png"), gallery)).toMatchObject({ subject: "1", match: true });
    expect(best(print("2_2"), gallery)).toMatchObject({ subject: "2", match: true });
  });

  test("never takes two people's folders for one subject", () => {
    const [people, gallery] = [scratch(), join(scratch(), "gallery.db")];
    const [ann, bob, eyes] = Object.entries({ ann: "prints/1_1", bob: "prints/2_1", eyes: "irises/1_1" }).map(
      ([name, image]) => {
        mkdirSync(join(people, name));
        copyFileSync(sample(`${image}.png`), join(people, name, "left_1.png"));
        return join(people, name);
      },
    );
    expectRefusal(
      cli("enrol", gallery, ann, bob),
      /ann.left_1\.png and .*bob.left_1\.png would both be subject 'left'/,
    );
    expect(existsSync(gallery)).toBe(false);
    expect(cli("enrol", gallery, people).stdout).toMatch(/^3 images of 3 identities.*\n3 added/);
    expect(cliJson("enrol", gallery, ann, eyes, "--json").added).toBe(2);
    expect(cliJson("enrol", gallery, ann, bob, "--pattern", "{id}_{n}", "--json").added).toBe(1);
  });

  test("can refuse a print that matches another subject", () => {
    const gallery = enrolled("1_1", "2_1");
    const clash = cli("enrol", gallery, print("1_2"), "--subject", "new", "--unique");
    expect(clash).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/1_2\.png: it matches another subject, '1'/),
    });
    expect(cliJson("enrol", gallery, print("1_2"), print("3_1"), "--unique", "--json").added).toBe(2);
  });

  test("keeps no byte of a subject that was removed", () => {
    const gallery = enrolled("1_1", "3_1");
    cli("enrol", gallery, print("2_1"), "--subject", "to be forgotten");
    const { template, code } = withDatabase(gallery, (database) =>
      database.prepare("SELECT template, code FROM entries JOIN codes USING (id) WHERE id = 3").get(),
    ) as Record<string, Uint8Array>;
    expectRefusal(cli("gallery", "remove", gallery, "to be forgotten", "nobody"), /no subject 'nobody'/);
    expect(entriesIn(gallery)).toBe(3);
    expect(cli("gallery", "remove", gallery, "to be forgotten").status).toBe(0);
    const file = readFileSync(gallery);
    for (const trace of ["forgotten", "2_1.png", template.subarray(100, 132), code.subarray(0, 32)])
      expect(file.includes(trace)).toBe(false);
    expect(entriesIn(gallery)).toBe(2);
  });

  test("is searched while another process writes", () => {
    const gallery = enrolled("1_1", "2_1");
    withDatabase(gallery, (database) => {
      database.exec("BEGIN EXCLUSIVE; DELETE FROM entries");
      expect(best(print("1_2"), gallery).match).toBe(true);
    });
  });

  // Root may write to any file.
  test.skipIf(process.getuid?.() === 0)(
    "is searched while it is read-only, and takes more afterwards",
    () => {
      const gallery = enrolled("1_1");
      chmodSync(gallery, 0o400);
      expect(best(print("1_2"), gallery).match).toBe(true);
      expectRefusal(cli("gallery", "remove", gallery, "1"), /read-only/);
      chmodSync(gallery, 0o600);
      expect(cli("enrol", gallery, print("2_1")).status).toBe(0);
    },
  );

  test("gets a new index when the revision of its own is another", () => {
    const gallery = enrolled("1_1", "2_1");
    withDatabase(gallery, (database) =>
      database.exec("UPDATE code_revisions SET revision = 0; UPDATE codes SET code = x'00'"),
    );
    expect(best(print("2_2"), gallery)).toMatchObject({ subject: "2", match: true });
  });

  test.each([
    ["PRAGMA user_version = 2", /format version 2.*newer/],
    ["PRAGMA application_id = 7", /another program's/],
    ["UPDATE codes SET code = zeroblob(length(code))", /gallery is damaged/],
    ["UPDATE entries SET template = substr(template, 1, 500)", /gallery is damaged/],
    ["UPDATE entries SET subject = 'x' || subject", /gallery is damaged/],
    ["DELETE FROM codes", /gallery is damaged/],
  ])("is refused by name after %s", (change, cause) => {
    const gallery = enrolled("1_1", "2_1");
    withDatabase(gallery, (database) => database.exec(change));
    expectRefusal(cli("identify", print("1_2"), gallery), cause);
  });

  test("is never an image, nor a file that was cut short", () => {
    const image = join(scratch(), "1_1.png");
    copyFileSync(print("1_1"), image);
    expectRefusal(cli("enrol", image, print("1_2")), /1_1\.png: not a Topoprint gallery/);
    expect(readFileSync(image)).toEqual(readFileSync(print("1_1")));
    expectRefusal(cli("enrol", join(scratch(), "new.png"), print("1_2")), /writes db, not png/);
    const gallery = enrolled("1_1", "2_1");
    truncateSync(gallery, 50_000);
    expectRefusal(cli("gallery", "list", gallery), /gallery is damaged/);
    expectRefusal(cli("identify", print("1_2"), join(scratch(), "absent.db")), /absent\.db: cannot open/);
  });

  test("has whole entries after a kill or a failed write, and a second run finishes the job", async () => {
    const gallery = join(scratch(), "gallery.db");
    const enrol = ["enrol", gallery, sample("prints"), "--threads", "1"];
    for (const delay of [5, 10, 20, 40, 80]) {
      const child = spawn(cliPath, enrol);
      const ended = once(child, "exit");
      await setTimeout(delay);
      child.kill("SIGKILL");
      await ended;
      if (statSync(gallery, { throwIfNoEntry: false })) expect([0, 30]).toContain(entriesIn(gallery));
    }
    const cramped = spawnSync(
      "bash",
      ["-c", 'ulimit -f 200; exec "$@"', "-", cliPath, ...enrol, "--subject", "all"],
      { encoding: "utf8" },
    );
    expectRefusal(cramped, /gallery\.db: cannot/);
    expect(cli(...enrol).status).toBe(0);
    expect(entriesIn(gallery)).toBe(30);
    expect(cliJson("identify", print("7_1"), gallery, "--exhaustive", "--json").candidates[0].subject).toBe(
      "7",
    );
  });
});

// These files are as the first release with each format wrote them. They must never be made again.
describe("files of format 1", () => {
  test.each([
    ["print-1.tpt", "prints/1_2.png", "prints/2_1.png"],
    ["iris-1.tpt", "irises/1_2.png", "irises/2_1.png"],
  ])("%s still matches its owner alone", (stored, owner, stranger) => {
    expect(cli("verify", fixture(stored), sample(owner)).status).toBe(0);
    expect(cli("verify", fixture(stored), sample(stranger)).status).toBe(1);
  });

  test("the paper's part of a template still scores as its image does", () => {
    const score = (a: string) => cliJson("verify", a, print("1_2"), "--method", "lpot", "--json").score;
    expect(score(fixture("print-1.tpt"))).toBe(score(print("1_1")));
  });

  test("gallery-1.db still opens whole, and takes more", () => {
    const gallery = join(scratch(), "gallery.db");
    copyFileSync(fixture("gallery-1.db"), gallery);
    expect(cliJson("gallery", "list", gallery, "--json").subjects).toMatchObject([
      { subject: "1", impressions: 2 },
      { subject: "2", impressions: 1 },
    ]);
    cli("enrol", gallery, print("3_1"));
    for (const finger of ["1", "2", "3"])
      expect(best(print(`${finger}_3`), gallery)).toMatchObject({ subject: finger, match: true });
  });
});
