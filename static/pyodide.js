// PyScript loads this in the worker in place of Pyodide, so that start-up can be followed.
import { watchDownloads } from "./downloads.js";
import "./storage.js";
import { extras, runtime } from "./site.js";

const plainFetch = fetch;
const folder = new URL(`${runtime}/pyodide/`, import.meta.url).href;
watchDownloads(postMessage);
addEventListener("unhandledrejection", ({ reason }) => postMessage({ failure: String(reason) }));

// Fetched rather than imported, so that they count as progress and their MIME type cannot matter.
const modules = Promise.all(
  ["pyodide.mjs", "pyodide.asm.mjs"].map(async (name) => {
    const source = await (await fetch(folder + name)).arrayBuffer();
    return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  }),
);

// The lock is freed only when this worker dies, which is how the page gets to know.
const lock = `perceptron-lab ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});

// What only some users need. Its failure is not the page's, so it goes unwatched.
globalThis.fetchExtra = async (name) => {
  const [path, size] = extras[name];
  const stall = new AbortController();
  let timer;
  const wait = () => (clearTimeout(timer), (timer = setTimeout(() => stall.abort(), 30_000)));
  wait();
  const { body } = await plainFetch(new URL(path, import.meta.url), { signal: stall.signal });
  const transform = (chunk, next) => (wait(), postMessage({ alive: true }), next.enqueue(chunk));
  const bytes = await new Response(body.pipeThrough(new TransformStream({ transform }))).arrayBuffer();
  if (bytes.byteLength !== size) throw new Error(`${name} did not arrive whole`);
  return bytes;
};

export async function loadPyodide(options) {
  const [pyodide, { default: createPyodideModule }] = await modules;
  // Starting up makes many objects and no garbage.
  const fsInit = (files, { sitePackages }) =>
    files.writeFile(`${sitePackages}/sitecustomize.py`, "import gc; gc.disable()");
  options = { ...options, createPyodideModule, fsInit, indexURL: folder };
  // The global lets the console, and the benchmarks, look inside.
  return (globalThis.pyodide = await pyodide.loadPyodide(options));
}
