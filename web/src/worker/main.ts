import { expose } from "comlink";
import { load, type Topoprint, TopoprintError } from "topoprint";
import { benchmarkTasks } from "../benchmark/tasks";
import { irisTasks } from "../iris/tasks";
import { labTasks } from "../lab/tasks";
import { learnTasks } from "../learn/tasks";
import { verifyTasks } from "../verify/tasks";
import { captureTasks } from "./captures";
import { pictureTasks } from "./pictures";

/** Every function of the library, and the few sequences of them that a view needs in one trip. */
const tasksOf = (library: Topoprint) => ({
  ...library,
  ...pictureTasks(library),
  ...captureTasks(library),
  ...verifyTasks(library),
  ...labTasks(library),
  ...learnTasks(library),
  ...irisTasks(library),
  ...benchmarkTasks(library),
});

export type Tasks = ReturnType<typeof tasksOf>;

/** A refusal blames the input. After a crash, this worker's memory cannot be trusted. */
export type Outcome = { value: unknown } | { refusal: string } | { crash: string; outOfMemory: boolean };

function failure(error: unknown): Outcome {
  const code = error instanceof TopoprintError ? error.code : "internal";
  const message = error instanceof Error ? error.message : String(error);
  if (code !== "internal" && code !== "out_of_memory") return { refusal: message };
  return { crash: message, outOfMemory: code === "out_of_memory" || /memory|allocation/i.test(message) };
}

let tasks: Tasks;

const worker = {
  async start(wasm: ArrayBuffer) {
    tasks = tasksOf(await load({ wasm }));
  },
  async run(name: keyof Tasks, args: unknown[]): Promise<Outcome> {
    try {
      return { value: await Reflect.apply(tasks[name], undefined, args) };
    } catch (error) {
      return failure(error);
    }
  },
};

export type WorkerApi = typeof worker;
expose(worker);
