import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect } from "preact/hooks";

/** `#/view/page?query`. It lives in the hash, so that any static host can serve the site from any path. */
export interface Route {
  view: string;
  page: string;
  query: URLSearchParams;
  /** With `?embed`, the page shows its widget alone, for a frame in someone's notes. */
  embedded: boolean;
}

/** What `#/learn` opens. Both addresses name one page, so that they share its work. */
export const FIRST_LESSON = "pieces";

export function readRoute(): Route {
  const [path = "", text] = location.hash.split("?");
  const [, view, page] = path.split("/");
  const query = new URLSearchParams(text);
  const embedded = query.has("embed") || new URLSearchParams(location.search).has("embed");
  return { view: view || "verify", page: page || (view === "learn" ? FIRST_LESSON : ""), query, embedded };
}

export const Shown = createContext(true);

/** False while the page is kept for Back but another is shown. It must then leave shared things alone. */
export const useShown = () => useContext(Shown);

/** Listens to the whole document, but only while this page is shown. */
export function useDocumentEvent<Type extends keyof DocumentEventMap>(
  type: Type,
  listener: (event: DocumentEventMap[Type]) => void,
) {
  const shown = useShown();
  useLayoutEffect(() => {
    if (!shown) return;
    document.addEventListener(type, listener);
    return () => document.removeEventListener(type, listener);
  }, [listener, shown]);
}

/** Browsers refuse to rewrite the address as often as a slider moves. */
const ADDRESS_DELAY_MS = 200;

/** Keeps the address in step with a view's settings, without adding to the history. */
export function useAddress(view: string, settings: Record<string, string | number | undefined>) {
  const given = Object.entries(settings).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, String(value)]],
  );
  const hash = `#/${view}${given.length > 0 ? "?" : ""}${new URLSearchParams(given)}`;
  const shown = useShown();
  const entry = history.state;
  useEffect(() => {
    if (!shown) return;
    const write = () => history.state === entry && history.replaceState(entry, "", hash);
    const timer = setTimeout(write, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [hash, shown, entry]);
}

/** `text` if it names an entry of the table. */
export function keyOf<Table extends object>(table: Table, text: string | null): keyof Table | undefined {
  return text !== null && Object.hasOwn(table, text) ? (text as keyof Table) : undefined;
}
