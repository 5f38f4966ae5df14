import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Point } from "topoprint";
import { AGREEMENT, BLUE, INK, ORANGE } from "../plots/colors";
import { GridRaster } from "../plots/GridImage";
import { nearestIndex } from "../plots/geometry";
import { ColorBar, Legend } from "../plots/legends";
import { Raster } from "../plots/Raster";
import { Surface } from "../plots/Surface";
import { count } from "../ui/format";
import type { Side } from "../ui/pair";
import { Figure, Readout, Readouts, Section } from "../ui/text";
import type { Comparison } from "./comparison";
import { panelPlacer, SideBySide } from "./SideBySide";
import type { TracedPrint } from "./tasks";
import { VortexMark } from "./VortexMark";

interface Props {
  a: TracedPrint;
  b: TracedPrint;
  explanation: NonNullable<Comparison["explanation"]>;
}

function placesOf(side: Side, { window, vortices }: TracedPrint): Point[] {
  const place = panelPlacer(side, window);
  return vortices.map(({ x, y }) => place({ x: x - window.corner.x, y: y - window.corner.y }));
}

function MatchedVortices({ a, b, explanation: { pairs } }: Props) {
  const [focus, setFocus] = useState<number>();
  const places = { a: placesOf("a", a), b: placesOf("b", b) };
  const ends = pairs.flatMap((pair) => [places.a[pair.a] ?? [], places.b[pair.b] ?? []].flat());

  const marks = (side: Side, { vortices }: TracedPrint) =>
    places[side].map((at, index) => {
      const paired = pairs.some((pair) => pair[side] === index);
      const direction = vortices[index]?.direction ?? 0;
      const look = paired ? { color: BLUE, radius: 3.4 } : { color: ORANGE, radius: 2.4, hollow: true };
      return <VortexMark key={index} at={at} direction={direction} {...look} />;
    });

  return (
    <SideBySide
      label={`The two prints, with lines between ${pairs.length} paired vortices`}
      pictures={{ a: <GridRaster grid={a.window.picture} />, b: <GridRaster grid={b.window.picture} /> }}
      onHover={(place) => setFocus(Math.floor(nearestIndex(ends, place) / 2))}
    >
      {pairs.map((_, index) => (
        <polyline
          key={index}
          class={index === focus ? "link focused" : "link"}
          points={ends
            .slice(2 * index, 2 * index + 2)
            .map(({ x, y }) => `${x},${y}`)
            .join(" ")}
          stroke={index === focus ? INK : BLUE}
        />
      ))}
      {marks("a", a)}
      {marks("b", b)}
    </SideBySide>
  );
}

function Painting({ image, label }: { image: ImageData; label: string }) {
  return (
    <Surface width={image.width} height={image.height} label={label} backdrop={<Raster image={image} />} />
  );
}

/** The `children` are the steps that come before the vortices. */
export function Why(props: Props & { children: ComponentChildren }) {
  const { a, b, explanation } = props;
  const { pairs, pose, pictures } = explanation;
  return (
    <Section
      title="Why"
      lead={
        <>
          Wherever a ridge ends or forks, the pattern has a <a href="#/learn/vortices">vortex</a>: a twist
          that no stretching of the skin can undo. The matcher pairs up the vortices, uses them to lay one
          print on the other, and checks that the ridges stay in step.
        </>
      }
    >
      {props.children}
      <div class="card why">
        <Figure title="1. Pair the vortices">
          <MatchedVortices {...props} />
          <Legend
            series={[
              { name: "Paired", color: BLUE, shape: "circle" },
              { name: "No partner", color: ORANGE, shape: "ring" },
            ]}
          />
        </Figure>
        <div class="stack">
          <Readouts>
            <Readout name="Vortices in A" value={a.vortices.length} as={count} />
            <Readout name="Vortices in B" value={b.vortices.length} as={count} />
            <Readout name="Paired" value={pairs.length} as={count} />
            <Readout
              name="B is turned by"
              value={pictures && (pose.rotation * 180) / Math.PI}
              as={(degrees) => `${count(Math.round(degrees))}°`}
            />
          </Readouts>
          <p class="note">
            Two touches of one finger share most of their vortices, in the same arrangement. Different fingers
            share a few by chance, so pairing alone settles nothing. Point at a vortex to follow its line.
          </p>
        </div>
      </div>
      {pictures ? (
        <div class="columns">
          <div class="card">
            <Figure
              title="2. Lay B on A"
              note="B is moved, turned and gently stretched. With one finger the ridges coincide and turn dark. With two, they cross and drift into stripes of blue and orange."
            >
              <Painting
                image={pictures.overlay}
                label="The ridges of both prints, overlaid after alignment"
              />
              <Legend
                series={[
                  { name: "A only", color: BLUE, shape: "square" },
                  { name: "B only", color: ORANGE, shape: "square" },
                  { name: "Both", color: INK, shape: "square" },
                ]}
              />
            </Figure>
          </div>
          <div class="card">
            <Figure
              title="3. Check that the ridges stay in step"
              note="Coherence is high where the two sets of ridges keep a steady offset. A wide blue area is the strongest evidence of a match."
            >
              <Painting
                image={pictures.coherence}
                label="The coherence of the two prints where they overlap"
              />
              <ColorBar ramp={AGREEMENT} range={[0, 1]} label="Coherence" />
            </Figure>
          </div>
        </div>
      ) : (
        <p class="card">
          No way of laying one print on the other fits their vortices, so there is no overlay.
        </p>
      )}
    </Section>
  );
}
