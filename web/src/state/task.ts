import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

/** The outcome of asynchronous work. Neither field is set before it ends. */
export interface Task<T> {
  value?: T;
  error?: Error;
}

/** Starts the work, or returns nothing while an input is missing. */
type Start<T> = () => Promise<T> | undefined;

function settle<T>(work: Promise<T> | undefined): Promise<Task<T>> {
  return Promise.resolve(work).then(
    (value) => ({ value }),
    (error) => ({ error }),
  );
}

/** Restarts whenever an input changes, and never gives the outcome for earlier inputs. */
export function useTask<T>(start: Start<T>, inputs: unknown[]): Task<T> {
  const work = useMemo(start, inputs);
  const [done, setDone] = useState<{ work: Promise<T>; task: Task<T> }>();
  useLayoutEffect(() => {
    let wanted = true;
    if (work) settle(work).then((task) => wanted && setDone({ work, task }));
    return () => {
      wanted = false;
    };
  }, [work]);
  return done && done.work === work ? done.task : {};
}

/** After each job, so that a steady stream of them leaves two processors time to draw every frame. */
const REST_MS = 40;
/** After this long, the last outcome could be taken for the new one. */
const SLOW_MS = 400;

/** It is `outdated` while a slow job works on its successor. */
type LiveTask<T> = Task<T> & { outdated?: boolean };

/** For sliders and brushes: runs one job at a time, skips to the newest inputs, and keeps the last outcome. */
export function useLiveTask<T>(start: Start<T>, inputs: unknown[]): LiveTask<T> {
  const [task, setTask] = useState<LiveTask<T>>({});
  const queue = useRef<{ next?: Start<T>; busy: boolean }>({ busy: false }).current;

  async function drain() {
    queue.busy = true;
    while (queue.next) {
      const work = queue.next();
      queue.next = undefined;
      const timer = setTimeout(() => setTask((last) => ({ ...last, outdated: true })), SLOW_MS);
      setTask(await settle(work));
      clearTimeout(timer);
      if (work) await new Promise((rested) => setTimeout(rested, REST_MS));
    }
    queue.busy = false;
  }

  useLayoutEffect(() => {
    queue.next = start;
    if (!queue.busy) drain();
  }, inputs);
  return task;
}
