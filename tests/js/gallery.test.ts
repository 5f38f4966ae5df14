import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { bytesOf, cli, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const { createGallery, extract, verify } = await load();
const print = (name: string) => bytesOf(sample(`prints/${name}.png`));

test.each(["prints/1_1.png", "photos/1_1.png", "irises/1_1.png"])(
  "the template of %s is the tool's, byte for byte",
  (image) => {
    const stored = join(scratch(), "a.tpt");
    cli("extract", sample(image), "-o", stored);
    expect(Buffer.from(extract(bytesOf(sample(image))).featureBytes).equals(readFileSync(stored))).toBe(true);
  },
);

test("stored bytes score as the image does, and a damaged copy is refused after a sound one", () => {
  const { featureBytes } = extract(print("1_1"));
  for (const stored of [featureBytes, { featureBytes }])
    expect(verify(stored, print("1_2"))).toEqual(verify(print("1_1"), print("1_2")));
  const damaged = featureBytes.with(500, featureBytes[500] ^ 1);
  expect(() => verify({ featureBytes: damaged }, print("1_2"))).toThrow(/template is damaged/);
});

test("a gallery lists each subject once, and forgets one that is removed", () => {
  const gallery = createGallery();
  for (const name of ["1_1", "1_2", "2_1", "3_1"]) gallery.add(`é ${name[0]}`, print(name));
  const found = gallery.search(print("1_3"));
  expect(found.map(({ subject }) => subject).sort()).toEqual(gallery.subjects());
  expect(found[0]).toMatchObject({ subject: "é 1", decision: "match", tries: 4 });
  expect([gallery.remove("é 1"), gallery.size]).toEqual([2, 2]);
  expect(gallery.search(print("1_3"), { top: 1 })).toMatchObject([{ match: false }]);
  expect(createGallery().search(print("1_3"))).toEqual([]);
});
