import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useShown } from "./route";

/** A value that outlives the views that show it. It is held in memory only. */
interface Store<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<T>(initial: T): Store<T> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** A word that is also kept across a reload. A browser may forbid that, as in a frame, and the site then forgets. */
export function createSavedStore(name: "theme" | "lessons"): Store<string> {
  const store = createStore("");
  const key = `topoprint-${name}`;
  try {
    const load = () => store.set(localStorage.getItem(key) ?? "");
    load();
    addEventListener("storage", load);
  } catch {}
  return {
    ...store,
    set(value) {
      store.set(value);
      try {
        localStorage.setItem(key, value);
      } catch {}
    },
  };
}

/** A page that is not shown keeps the value that it last saw, so that it starts no work. */
export function useStore<T>(store: Store<T>): T {
  const [, setRevision] = useState(0);
  useLayoutEffect(() => store.subscribe(() => setRevision((revision) => revision + 1)), [store]);
  const seen = useRef(store.get());
  if (useShown()) seen.current = store.get();
  return seen.current;
}
