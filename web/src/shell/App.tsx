import { type ComponentType, createPortal } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Page, pages } from "../state/pages";
import { keyOf, type Route, Shown } from "../state/route";
import { useStore } from "../state/store";
import { useTask } from "../state/task";
import { Problem } from "../ui/Problem";
import { Verify } from "../verify/Verify";
import { Footer } from "./Footer";
import { Incident } from "./Incident";
import { ThemeSwitch } from "./ThemeSwitch";
import "./shell.css";

type View = ComponentType<{ route: Route }>;

/** Verify comes with the page. The others load when they are first opened. */
const VIEWS = {
  verify: { title: "Verify", load: async (): Promise<View> => Verify },
  lab: { title: "Lab", load: async (): Promise<View> => (await import("../lab/Lab")).Lab },
  learn: { title: "Learn", load: async (): Promise<View> => (await import("../learn/Learn")).Learn },
  iris: { title: "Iris", load: async (): Promise<View> => (await import("../iris/Iris")).Iris },
  benchmark: {
    title: "Benchmark",
    load: async (): Promise<View> => (await import("../benchmark/Benchmark")).Benchmark,
  },
};

const viewOf = ({ route }: Page) => VIEWS[keyOf(VIEWS, route.view) ?? "verify"];

function KeptPage({ page, shown }: { page: Page; shown: boolean }) {
  const { value: View, error } = useTask(viewOf(page).load, []);
  const view = useMemo(() => View && <View route={page.route} />, [View]);
  return createPortal(
    <Shown.Provider value={shown}>
      {view}
      <Problem error={error && new Error("this view could not be loaded; check the connection and reload")} />
    </Shown.Provider>,
    page.element,
  );
}

/** Where a view was left: for Learn, that is a lesson. */
function linkTo(view: string, kept: Page[]): string {
  const page = kept.findLast(({ route }) => route.view === view)?.route.page;
  return page ? `#/${view}/${page}` : `#/${view}`;
}

function Masthead({ page, kept, onSkip }: { page: Page; kept: Page[]; onSkip(): void }) {
  return (
    <header class="masthead">
      <button type="button" class="skip" onClick={onSkip}>
        Skip to content
      </button>
      <a class="brand" href="#/verify">
        <img src="icon.svg" alt="" width="32" height="32" />
        Topoprint
      </a>
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([key, view]) => (
          <a key={key} href={linkTo(key, kept)} aria-current={view === viewOf(page) ? "page" : undefined}>
            {view.title}
          </a>
        ))}
      </nav>
      <ThemeSwitch />
    </header>
  );
}

export function App() {
  const { entry, kept } = useStore(pages);
  const { page } = entry;
  const { embedded } = page.route;
  const main = useRef<HTMLElement>(null);
  const slot = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    document.title = `${viewOf(page).title} · Topoprint`;
    document.documentElement.classList.toggle("embedded", embedded);
    const isFirst = !slot.current?.firstChild;
    if (!page.element.isConnected) slot.current?.replaceChildren(page.element);
    if (isFirst) return;
    scrollTo(0, entry.scroll);
    main.current?.focus({ preventScroll: true });
  }, [entry]);

  return (
    <>
      {!embedded && <Masthead page={page} kept={kept} onSkip={() => main.current?.focus()} />}
      <main ref={main} tabIndex={-1}>
        <Incident />
        <div ref={slot} class="page" />
      </main>
      {!embedded && <Footer />}
      {kept
        .toSorted((first, second) => first.id - second.id)
        .map((one) => (
          <KeptPage key={one.id} page={one} shown={one === page} />
        ))}
    </>
  );
}
