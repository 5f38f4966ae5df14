import createModule, { type MainModule } from "../generated/topoprint.js";
import { type WasmSource, withBinary } from "./binary.js";
import { type ErrorCode, TopoprintError } from "./error.js";

/** The compiled library. Its functions check their own arguments. */
export type Core = MainModule;

/** A C++ exception, which the bindings return instead of throwing so that the stack unwinds in full. */
interface Failure {
  errorCode: ErrorCode;
  message: string;
}

function isFailure(result: unknown): result is Failure {
  return typeof result === "object" && result !== null && "errorCode" in result;
}

function throwing(native: (...args: unknown[]) => unknown): (...args: unknown[]) => unknown {
  return (...args) => {
    const result = native(...args);
    if (isFailure(result)) throw new TopoprintError(result.errorCode, result.message);
    return result;
  };
}

/** Emscripten's own loader prints a failure, and also rejects a promise that nobody can catch. */
function start(bytes: BufferSource): Promise<MainModule> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ) =>
      WebAssembly.instantiate(bytes, imports)
        .then(({ instance }) => receive(instance))
        .catch(reject);
    createModule({ instantiateWasm }).then(resolve, reject);
  });
}

export async function loadCore(wasm?: WasmSource): Promise<Core> {
  const module = await withBinary(wasm, start);
  const functions = Object.entries(module).filter(([, member]) => typeof member === "function");
  return Object.fromEntries(functions.map(([name, native]) => [name, throwing(native)])) as unknown as Core;
}
