import type { ComponentChildren } from "preact";
import { Problem } from "./Problem";

interface Titled {
  title: ComponentChildren;
  children?: ComponentChildren;
}

/** The heading of a view, and the line under it. */
export function Intro({ title, children }: Titled) {
  return (
    <div class="intro">
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}

export function Section({ title, lead, children }: Titled & { lead?: ComponentChildren }) {
  return (
    <section class="section">
      <div class="intro">
        <h2>{title}</h2>
        {lead && <p>{lead}</p>}
      </div>
      {children}
    </section>
  );
}

/** It opens a new tab, since the work in this one is held in memory and Back could not restore it. */
export function OutsideLink({ href, children }: { href: string; children: ComponentChildren }) {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A picture or a plot, with a title above and a note on how to read it below. */
export function Figure({ title, note, children }: Titled & { note?: ComponentChildren }) {
  return (
    <figure class="figure">
      <figcaption>{title}</figcaption>
      {children}
      {note && <p class="note">{note}</p>}
    </figure>
  );
}

/** Large numbers with their names. Each keeps its exact value for whoever reads the markup. */
export function Readouts({ children }: { children: ComponentChildren }) {
  return <dl class="readouts">{children}</dl>;
}

export function Readout(props: { name: string; value: number | undefined; as: (value: number) => string }) {
  const { name, value, as: show } = props;
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value === undefined ? "–" : <data value={value}>{show(value)}</data>}</dd>
    </div>
  );
}

/** Holds the place of a result, or says why there will be none. */
export function Working({ error }: { error?: Error }) {
  return error ? <Problem error={error} /> : <p class="working">Working…</p>;
}
