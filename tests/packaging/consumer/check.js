import { load } from "topoprint";

/** What each packaged form must be able to do: verify a pair, and compute a diagram. */
export async function check(read, options) {
  const { verify, diagram } = await load(options);
  const [a, b] = await Promise.all([read("1_1.png"), read("1_2.png")]);
  return { match: verify(a, b).match, loops: diagram(a).h1.birth.length };
}

export const download = async (name) => (await fetch(`/${name}`)).arrayBuffer();
