// PyScript loads this in the worker in place of Pyodide, so that start-up can be followed.
import { watchDownloads } from "./downloads.js";
import { extras, runtime } from "./site.js";

const plainFetch = fetch;

// What only some users need. Its failure is not the page's, so it goes unwatched.
globalThis.fetchExtra = async (name, signal) => {
  const [path, size] = extras[name];
  const bytes = await (await plainFetch(new URL(path, import.meta.url), { signal })).arrayBuffer();
  if (bytes.byteLength !== size) throw new Error(`${name} did not arrive whole`);
  return bytes;
};

export async function loadPyodide(options) {
  watchDownloads(postMessage);
  addEventListener("unhandledrejection", ({ reason }) => postMessage({ failure: String(reason) }));
  const folder = new URL(`${runtime}/pyodide/`, import.meta.url).href;
  const pyodide = await import(`${folder}pyodide.mjs`);
  // The global lets the console, and the benchmarks, look inside.
  return (globalThis.pyodide = await pyodide.loadPyodide({ ...options, indexURL: folder }));
}
