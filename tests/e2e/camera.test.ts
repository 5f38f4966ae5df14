import { join } from "node:path";
import type { BrowserContextOptions, Page } from "playwright-core";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { createShutter } from "../../web/src/camera/shutter.js";
import { scratchFolders } from "../support/project.js";
import { faultsOn } from "./support/axe.js";
import { fakeCamera } from "./support/camera.js";
import { launchChromium } from "./support/host.js";
import { button, choose, region, verdictOn } from "./support/page.js";
import { eventually, useSite } from "./support/site.js";

const library = await load();
const newFolder = scratchFolders();
const FINGER = { identity: 7, quality: 0.9, skin: 0.5 };
const shot = (impression: number, size: number) =>
  library.synthesizePhoto({ ...FINGER, impression, size, width: 960, height: 720, background: "plain" });
const cameraShowing = (...shots: Parameters<typeof fakeCamera>[1]) =>
  useSite(() => launchChromium(...fakeCamera(join(newFolder(), "film.y4m"), shots)));

const near = cameraShowing([shot(1, 0.45), 2], [shot(2, 0.5), 2]);
const far = cameraShowing([shot(1, 0.16), 1]);
const none = useSite();

const ALLOWED = { permissions: ["camera"] };
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

/** Opens Verify, noting every track that it is given, as if each had a torch. */
async function openVerify(site: typeof near, options: BrowserContextOptions) {
  const page = await site.open("verify", options);
  const seen = await page.evaluateHandle(() => {
    const seen = { tracks: [] as MediaStreamTrack[], wanted: [] as unknown[], torch: [] as unknown[] };
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await open(wanted);
      seen.wanted.push(wanted);
      seen.tracks.push(...stream.getTracks());
      return stream;
    };
    Object.assign(MediaStreamTrack.prototype, {
      getCapabilities: () => ({ torch: true }),
      applyConstraints: async ({ advanced }: { advanced: { torch: boolean }[] }) =>
        seen.torch.push(advanced[0]?.torch),
    });
    return seen;
  });
  const states = () => seen.evaluate(({ tracks }) => tracks.map(({ readyState }) => readyState));
  return { page, seen, states };
}

const useCamera = (page: Page, slot: string) => button(page, `Use the camera for ${slot}`).click();

test("from the button, the best frame is taken by itself, and matches a second one and a scan", async () => {
  const { page, states } = await openVerify(near, ALLOWED);
  await useCamera(page, "Print A");
  await page.getByRole("heading", { name: "Add a second image" }).waitFor();
  await useCamera(page, "Print B");
  expect((await verdictOn(page)).match).toBe(true);
  expect(await region(page, "Verdict").textContent()).toContain("simulation");
  expect([await states(), await page.getByRole("dialog").count()]).toEqual([["ended", "ended"], 0]);

  for (const [identity, match] of [
    [FINGER.identity, true],
    [FINGER.identity + 1, false],
  ] as const) {
    const bytes = library.encodePng(library.synthesizePrint({ identity, impression: 3, quality: 0.9 }));
    await choose(region(page, "Print B"), { name: "scan.png", bytes });
    expect((await verdictOn(page)).match).toBe(match);
  }
  expect(near.host().requests.filter(({ method, file }) => method !== "GET" || !file)).toEqual([]);
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

test("a phone gets the rear camera, its torch and advice, and the camera stops however it is left", async () => {
  const { page, seen, states } = await openVerify(far, { ...ALLOWED, ...PHONE });
  await useCamera(page, "Print A");
  const dialog = page.getByRole("dialog");
  await dialog.getByText(/^Move closer/).waitFor();
  await dialog.getByLabel("Torch").uncheck();
  expect(await seen.evaluate(({ wanted, torch }) => ({ wanted, torch }))).toMatchObject({
    wanted: [{ video: { facingMode: "environment" } }],
    torch: [true, false],
  });
  expect(await faultsOn(page)).toEqual([]);
  expect(await dialog.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await page.keyboard.press("Escape");
  await eventually(states).toEqual(["ended"]);

  await useCamera(page, "Print A");
  await eventually(states).toEqual(["ended", "live"]);
  await page.evaluate(() => location.assign("#/benchmark"));
  await eventually(states).toEqual(["ended", "ended"]);
  await page.goBack();

  await useCamera(page, "Print B");
  await eventually(states).toEqual(["ended", "ended", "live"]);
  const [app] = await Promise.all([
    page.waitForEvent("filechooser"),
    dialog.getByLabel("camera app").click(),
  ]);
  expect(await app.element().getAttribute("capture")).toBe("environment");
  await eventually(states).toEqual(["ended", "ended", "ended"]);
  const buffer = Buffer.from(library.encodePng(shot(1, 0.45)));
  await app.setFiles({ name: "IMG_1.png", mimeType: "image/png", buffer });
  await region(page, "Print B").getByText("Photo quality").waitFor();
  expect(await dialog.count()).toBe(0);
});

test.each([
  ["a refused permission", far, {}, "This page may not use the camera"],
  ["a missing camera", none, ALLOWED, "No camera was found"],
])("%s gets a plain message, and the choice of a photo", async (_, site, options, message) => {
  const page = await site.open("verify", options);
  await useCamera(page, "Print A");
  expect(await page.getByRole("dialog").getByRole("alert").textContent()).toContain(message);
  expect(await page.getByLabel("Choose a photo").count()).toBe(1);
  await button(page, "Close").click();
  expect((await verdictOn(page)).match).toBe(true);
});

test("the shutter takes the sharpest good frame of the finger that stayed", () => {
  const shutter = createShutter<string>();
  const frames = [
    ["another finger", "good", 0.9],
    ["nothing", "no_finger", 0],
    ["first", "good", 0.4],
    ["sharpest", "good", 0.7],
    ["too far", "closer", 0.8],
    ["last", "good", 0.5],
  ] as const;
  const taken = frames.map(([name, advice, score], index) => shutter(name, { advice, score }, 1000 * index));
  expect(taken).toEqual([...Array(5).fill(undefined), "sharpest"]);
});

test("the shutter fires though the finger is missed in every other frame", () => {
  const shutter = createShutter<number>();
  const taken = Array.from({ length: 14 }, (_, frame) =>
    shutter(frame, { advice: frame % 2 ? "no_finger" : "good", score: frame === 4 ? 0.9 : 0.5 }, 100 * frame),
  );
  expect(taken.indexOf(4)).toBe(12);
});
