// PyScript loads this in the worker in place of Pyodide, so that start-up can be followed.
import { watchDownloads } from "./downloads.js";
import { extras, runtime } from "./site.js";

const plainFetch = fetch;
const folder = new URL(`${runtime}/pyodide/`, import.meta.url).href;
watchDownloads(postMessage);
addEventListener("unhandledrejection", ({ reason }) => postMessage({ failure: String(reason) }));
// Asked for now, these arrive while PyScript is still setting itself up.
const modules = Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(folder + name)));

// What only some users need. Its failure is not the page's, so it goes unwatched.
globalThis.fetchExtra = async (name, signal) => {
  const [path, size] = extras[name];
  const bytes = await (await plainFetch(new URL(path, import.meta.url), { signal })).arrayBuffer();
  if (bytes.byteLength !== size) throw new Error(`${name} did not arrive whole`);
  return bytes;
};

export async function loadPyodide(options) {
  const [pyodide] = await modules;
  // Starting up makes many objects and no garbage.
  const fsInit = (files, { sitePackages }) =>
    files.writeFile(`${sitePackages}/sitecustomize.py`, "import gc; gc.disable()");
  // The global lets the console, and the benchmarks, look inside.
  return (globalThis.pyodide = await pyodide.loadPyodide({ ...options, fsInit, indexURL: folder }));
}
