// PyScript loads this in the worker in place of Pyodide, so that start-up can be followed.
import { watchDownloads } from "./downloads.js";
import { runtime } from "./site.js";

export async function loadPyodide(options) {
  watchDownloads(postMessage);
  addEventListener("unhandledrejection", ({ reason }) => postMessage({ failure: String(reason) }));
  const folder = new URL(`${runtime}/pyodide/`, import.meta.url).href;
  const pyodide = await import(`${folder}pyodide.mjs`);
  return pyodide.loadPyodide({ ...options, indexURL: folder });
}
