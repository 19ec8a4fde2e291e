// Every download of both Pythons. PyScript and Pyodide would ask for files late and all at once, and
// they report neither progress nor failure.
import { files, startFiles, wantedByLinks } from "./site.js";

// The next file is asked for once this little is left of those before it. So the connection is never
// idle, and yet Python arrives first and boots while the wheels are on their way.
const LEAD = 400_000;
const PATIENCE = 30_000; // milliseconds without a byte

const plainFetch = globalThis.fetch.bind(globalThis);
const absolute = (path) => new URL(path, import.meta.url).href;
const known = new Map(Object.entries(files).map(([path, facts]) => [absolute(path), facts]));
const early = new Map(); // by address, what was asked for before anyone wanted it

export const isOurs = (url) => known.has(url);

// Fires "progress" at every piece of any file.
export const progress = Object.assign(new EventTarget(), { received: 0, expected: 0 });

export function downloadStartFiles(link, onFailure) {
  const waiting = [];
  let outstanding = 0;
  const askForMore = (arrived) => {
    outstanding -= arrived;
    while (waiting.length && outstanding < LEAD) {
      const { url, turn } = waiting.shift();
      outstanding += known.get(url).size;
      turn.resolve();
    }
  };
  const plan = (url, bytes) => {
    progress.expected += known.get(url).size;
    early.set(url, bytes);
    return bytes;
  };
  for (const url of startFiles.map(absolute)) {
    const turn = Promise.withResolvers();
    waiting.push({ url, turn });
    plan(url, turn.promise.then(() => verified(url, askForMore))).catch(onFailure);
  }
  askForMore(0);
  for (const [key, value] of new URLSearchParams(link.toLowerCase())) {
    const url = absolute(wantedByLinks[`${key}=${value}`] ?? "");
    // It holds nothing up: the page starts without it, and the session says that it is missing.
    if (isOurs(url) && !early.has(url)) plan(url, verified(url)).catch(() => {});
  }
}

// The file's bytes, or an error whose message is a sentence for the user.
export function download(url) {
  const bytes = early.get(url) ?? verified(url);
  early.delete(url);
  return bytes;
}

// Not with fetch's own `integrity`, under which no byte arrives until all have.
async function verified(url, onBytes) {
  const { size, integrity } = known.get(url);
  try {
    // A damaged copy may be the browser's own, so the second try passes its cache by.
    for (const cache of ["default", "reload"]) {
      const bytes = await received(url, size, cache, onBytes);
      if (await hasDigest(bytes, integrity)) return bytes;
    }
    throw new Error("it arrived damaged");
  } catch (error) {
    throw new Error(`${url.split("/").pop()} could not be downloaded (${error.message}).`);
  }
}

async function received(url, size, cache, onBytes) {
  const stall = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), PATIENCE);
  };
  const fail = (why) => () => {
    throw new Error(stall.signal.aborted ? `nothing came for ${PATIENCE / 1000} seconds` : why);
  };
  try {
    wait();
    const response = await plainFetch(url, { cache, signal: stall.signal }).catch(fail("no connection"));
    if (!response.ok) throw new Error(`error ${response.status}`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(size);
    for (let filled = 0; ; ) {
      const { value } = await reader.read().catch(fail("it was cut short"));
      if (!value) return bytes.buffer;
      if (filled + value.length > size) throw new Error("the host sent another file");
      wait();
      bytes.set(value, filled);
      filled += value.length;
      onBytes?.(value.length);
      progress.received += value.length;
      progress.dispatchEvent(new Event("progress"));
    }
  } finally {
    clearTimeout(timer);
  }
}

async function hasDigest(bytes, integrity) {
  if (crypto.subtle) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    return `sha256-${btoa(String.fromCharCode(...digest))}` === integrity;
  }
  // Over plain http there is no crypto.subtle, but fetch can check a copy, more slowly.
  const copy = URL.createObjectURL(new Blob([bytes]));
  const checked = plainFetch(copy, { integrity }).finally(() => URL.revokeObjectURL(copy));
  return checked.then(() => true, () => false);
}

// Whether the host now has another version of the page, or has moved it.
export async function isOutdated() {
  const folder = new URL(".", import.meta.url).pathname.split("/").slice(-3).join("/");
  try {
    const options = { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(5000) };
    const page = await plainFetch(absolute("../../"), options);
    return page.type === "opaqueredirect" || (page.ok && !(await page.text()).includes(folder));
  } catch {
    return false;
  }
}
