import { type Topoprint, TopoprintError } from "topoprint";
import { bytesOf } from "./pictures";

/** The text of a table that a spreadsheet saved. Its "Unicode text" is UTF-16. */
export async function readTable(library: Topoprint, file: File): Promise<string> {
  const { textFileBytes } = library.limits();
  if (file.size > textFileBytes) {
    throw new TopoprintError(
      "limit_exceeded",
      `${file.name} is larger than the limit of ${textFileBytes >> 20} MiB`,
    );
  }
  const bytes = await bytesOf(file);
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}
