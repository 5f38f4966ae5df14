import wasm from "topoprint/topoprint.wasm?url";
import { check, download } from "./check.js";

check(download, { wasm }).then(postMessage);
