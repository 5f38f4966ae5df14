import { useMemo, useState } from "preact/hooks";
import type { LpotMatch, PaperStages } from "topoprint";
import { FAINT_MASK, GREY, INK } from "../plots/colors";
import { GridRaster } from "../plots/GridImage";
import { nearestIndex } from "../plots/geometry";
import { useLiveTask } from "../state/task";
import { Problem } from "../ui/Problem";
import { SIDES, type Side } from "../ui/pair";
import { engine } from "../worker/pool";
import { type Anchor, AnchorDetail } from "./AnchorDetail";
import { LpotControls, PAPER_SETTINGS } from "./LpotControls";
import { type PaperPair, SIDE_STYLES } from "./paper";
import { linksOf, PlanLines } from "./plan";
import { panelPlacer, SideBySide } from "./SideBySide";
import { Stage } from "./Stage";

/** Of the 4,096 links, more than these would only hide the prints. */
const DRAWN_LINKS = 120;
const DRAWN_PARTNERS = 12;

function anchorPlaces(side: Side, { anchors, ridge }: PaperStages) {
  return anchors.map(panelPlacer(side, ridge.levels));
}

/** The part of an anchor's mass that went to the dustbin. */
function dustbinShareOf({ plan }: LpotMatch, { side, index }: Anchor): number {
  const entry = (other: number) =>
    plan.data[side === "a" ? index * plan.width + other : other * plan.width + index] ?? 0;
  const masses = Array.from({ length: side === "a" ? plan.width : plan.height }, (_, other) => entry(other));
  return (masses.at(-1) ?? 0) / masses.reduce((sum, mass) => sum + mass);
}

export function Transport({ a, b }: PaperPair) {
  const pair = { a, b };
  const [settings, setSettings] = useState(PAPER_SETTINGS);
  const [anchor, setAnchor] = useState<Anchor>({ side: "a", index: 0 });
  const { value: match, error } = useLiveTask(
    () => engine.matchLpot(a.features, b.features, settings),
    [a, b, settings],
  );
  const places = useMemo(() => ({ a: anchorPlaces("a", a), b: anchorPlaces("b", b) }), [a, b]);
  const links = useMemo(
    () => (match ? linksOf(match.plan, a.anchors.length, b.anchors.length) : []),
    [match],
  );
  const partners = links.filter((link) => link[anchor.side] === anchor.index);
  const focus = places[anchor.side][anchor.index];

  const plan = useMemo(
    () => (
      <>
        <g opacity={0.8}>
          <PlanLines
            links={links.slice(0, DRAWN_LINKS)}
            places={places}
            full={links[DRAWN_LINKS / 10]?.mass || 1}
            thickness={0.9}
            color={GREY}
          />
        </g>
        {SIDES.flatMap((side) =>
          places[side].map(({ x, y }, index) => (
            <g key={`${side}${index}`}>
              <circle cx={x} cy={y} r={4.5} stroke="#fff" fill={SIDE_STYLES[side].color} />
              {match && (
                <circle
                  cx={x}
                  cy={y}
                  r={3.4 * Math.sqrt(dustbinShareOf(match, { side, index }))}
                  fill="#fff"
                />
              )}
            </g>
          )),
        )}
      </>
    ),
    [links, places],
  );

  function selectNearest(place: { x: number; y: number }) {
    const index = nearestIndex([...places.a, ...places.b], place);
    const next: Anchor =
      index < places.a.length ? { side: "a", index } : { side: "b", index: index - places.a.length };
    if (next.side !== anchor.side || next.index !== anchor.index) setAnchor(next);
  }

  const picture = (side: Side) => <GridRaster grid={pair[side].ridgeMap} ramp={FAINT_MASK} range={[0, 1]} />;
  return (
    <Stage
      title="Anchors and transport"
      lesson="transport"
      text="The summaries above forget where each loop was. LPOT (local persistence optimal transport) describes the patch around each of 64 anchors, then finds the cheapest way to share out A’s anchors among B’s. An anchor with no good partner goes to a dustbin."
      controls={
        <>
          <LpotControls settings={settings} onChange={setSettings} match={match} />
          <Problem error={error} />
        </>
      }
    >
      <SideBySide
        label="The transport plan between the anchors"
        pictures={{ a: picture("a"), b: picture("b") }}
        onHover={selectNearest}
      >
        {plan}
        <PlanLines
          links={partners.slice(0, DRAWN_PARTNERS)}
          places={places}
          full={partners[0]?.mass || 1}
          thickness={2.2}
          color={INK}
        />
        <circle class="patch-outline" cx={focus?.x} cy={focus?.y} r={24} stroke={INK} />
      </SideBySide>
      <p class="note">
        Grey lines are the {DRAWN_LINKS} heaviest moves. The white centre of an anchor is the share of it that
        went to the dustbin. Point at an anchor to look inside it.
      </p>
      {match && (
        <AnchorDetail
          pair={pair}
          anchor={anchor}
          partners={partners}
          dustbinShare={dustbinShareOf(match, anchor)}
        />
      )}
    </Stage>
  );
}
