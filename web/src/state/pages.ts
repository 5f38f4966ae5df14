import { type Route, readRoute } from "./route";
import { createStore } from "./store";

/** A view that has been opened. It stays alive out of the document, so that Back finds it as it was left. */
export interface Page {
  id: number;
  route: Route;
  element: HTMLElement;
}

/** A step of the browser's history. Its `history.state` is its key here. */
interface Entry {
  page: Page;
  scroll: number;
}

/** Every view and lesson, with room to spare. The page that was shown longest ago goes first. */
const KEPT_PAGES = 32;

const entries = new Map<unknown, Entry>();
let count = 0;

/** A link with settings opens a fresh page, and a plain one returns to the work. */
function pageFor(route: Route, kept: Page[]): Page {
  const same = ({ route: { view, page, embedded } }: Page) =>
    view === route.view && page === route.page && embedded === route.embedded;
  const old = route.query.size === 0 && kept.findLast(same);
  return (
    old || {
      id: count++,
      route,
      element: Object.assign(document.createElement("div"), { className: "page" }),
    }
  );
}

function arrive(kept: Page[]) {
  let entry = entries.get(history.state);
  if (!entry) {
    entry = { page: pageFor(readRoute(), kept), scroll: 0 };
    // Entries outlive a reload, so the key says which load made it.
    history.replaceState(`${performance.timeOrigin} ${count++}`, "");
    entries.set(history.state, entry);
  }
  const { page } = entry;
  return { entry, kept: [...kept.filter((other) => other !== page), page].slice(-KEPT_PAGES) };
}

/** The entry that is shown, and the pages that are alive. */
export const pages = createStore(arrive([]));

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  const { entry, kept } = pages.get();
  entry.scroll = scrollY;
  pages.set(arrive(kept));
});
