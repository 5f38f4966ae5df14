import { useState } from "preact/hooks";
import type { PointCloud } from "topoprint";
import { type Route, useAddress } from "../state/route";
import { Choice, Select } from "../ui/controls";
import { FileButton, useDroppedFiles, useDropZone } from "../ui/files";
import { Problem } from "../ui/Problem";
import { Intro, Working } from "../ui/text";
import { CloudBench } from "./CloudBench";
import { useEdits } from "./edits";
import { tableOf, useOpening, usePaste } from "./opening";
import { PictureBench } from "./PictureBench";
import type { Adjustable } from "./Plots";
import type { Picture } from "./picture";
import {
  type Adjust,
  COMPLEXES,
  DIRECTIONS,
  FILTRATIONS,
  type Input,
  readSettings,
  SAMPLES,
} from "./settings";
import "./lab.css";

/** Levels belong to one picture under one filtration. */
const FRESH_LEVELS = { level: undefined, min: undefined };

function PictureSettings({ settings, adjust }: Adjustable) {
  return (
    <>
      <Select
        label="Filtration"
        value={settings.filtration}
        options={FILTRATIONS}
        onChange={(filtration) => adjust({ filtration, ...FRESH_LEVELS })}
      />
      <Select
        label="Complex"
        value={settings.complex}
        options={COMPLEXES}
        onChange={(complex) => adjust({ complex })}
      />
      <Choice
        label="Direction"
        value={settings.direction}
        options={DIRECTIONS}
        onChange={(direction) => adjust({ direction })}
      />
    </>
  );
}

export function Lab({ route }: { route: Route }) {
  const [settings, setSettings] = useState(() => readSettings(route.query));
  const [lacksOwn, setLacksOwn] = useState(route.query.has("own"));
  const adjust: Adjust = (changes) => setSettings((old) => ({ ...old, ...changes }));
  const { opened, own, busy, error, open } = useOpening(SAMPLES[settings.sample], (input) => {
    const sample = (Object.keys(SAMPLES) as (keyof typeof SAMPLES)[]).find((key) => SAMPLES[key] === input);
    adjust({ ...FRESH_LEVELS, dark: undefined, ...(sample && { sample }) });
    setLacksOwn(false);
  });
  const paintings = useEdits<Picture>(opened?.input);
  const clouds = useEdits<PointCloud>(opened?.input);

  const inputs: [string, Input][] = [
    ...own.map((input, index): [string, Input] => [`own${index}`, input]),
    ...Object.entries(SAMPLES),
  ];
  const key = inputs.find(([, input]) => input === opened?.input)?.[0] ?? settings.sample;
  const isFile = key !== settings.sample;
  const isOwn = isFile || paintings.current !== undefined || clouds.current !== undefined;
  useAddress("lab", {
    ...settings,
    level: settings.level && Number(settings.level.toPrecision(7)),
    // A file's levels would mean nothing on the sample that a link shows in its place.
    ...(isFile && { sample: undefined, dark: undefined, ...FRESH_LEVELS }),
    own: isOwn ? "left-out" : undefined,
    embed: route.query.get("embed") ?? undefined,
  });

  const [crowd, setCrowd] = useState<{ input: Input; files: number }>();
  function openFiles([file, ...others]: File[]) {
    if (!file) return;
    const input = { name: file.name, file };
    setCrowd(others.length > 0 ? { input, files: 1 + others.length } : undefined);
    open(input);
  }
  usePaste(openFiles);
  const openDropped = ({ files }: DataTransfer) => openFiles([...files]);
  useDroppedFiles(openDropped);
  const dropZone = useDropZone(openDropped);
  const content = opened?.content;

  return (
    <div class="stack lab" {...dropZone}>
      <Intro title="Lab">
        Sweep a threshold through a picture, a stack or points, and watch pieces and holes come and go.
      </Intro>
      <div class="card row lab-settings">
        <Select<string>
          label="Picture"
          value={key}
          options={Object.fromEntries(inputs.map(([key, { name }]) => [key, name]))}
          onChange={(chosen) => open(new Map(inputs).get(chosen) ?? SAMPLES.rings)}
        />
        <FileButton onFiles={openFiles}>
          <span>
            Open<span class="file-kinds"> image, .npy or CSV</span>
          </span>
        </FileButton>
        {!(content && "points" in content) && <PictureSettings settings={settings} adjust={adjust} />}
      </div>
      <Problem error={error} />
      {crowd && crowd.input === opened?.input && (
        <p class="problem" role="alert">
          Only the first of your {crowd.files} files is open. To analyse slices as one volume, save them as
          one TIFF stack or .npy array.
        </p>
      )}
      {lacksOwn && !isOwn && (
        <p class="problem" role="status">
          This link was made with someone’s own picture or points, which links leave out. A sample is shown
          instead.
        </p>
      )}
      {busy && <Working />}
      <div hidden={busy}>
        {content && "points" in content && (
          <CloudBench
            key={key}
            {...{ settings, adjust }}
            opened={content}
            edits={clouds}
            onTable={(text) => openFiles([tableOf(text)])}
          />
        )}
        {content && "picture" in content && (
          <PictureBench
            key={key}
            {...{ settings, adjust }}
            opened={content}
            edits={paintings}
            paintable={key === "paint"}
          />
        )}
      </div>
      {isOwn && (
        <p class="note extra">
          A link to this page holds its settings, but leaves out your own picture or points. So does a reload.
        </p>
      )}
    </div>
  );
}
