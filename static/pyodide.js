// PyScript loads this in the worker in place of Pyodide, so that the page does the downloading.
import { refuseWasmGC } from "./apple.js";
import { answerFetchesWith } from "./responses.js";
import { extras, runtime } from "./site.js";
import "./storage.js";

// What Python runs before all else. Starting up makes many objects and no garbage. PyScript would
// compile its own package, which is all about the DOM and of no use here.
const FIRST_LINES = `
import gc, sys
gc.disable()
sys.modules["pyscript"] = type(sys)("pyscript")
`;

const post = postMessage.bind(globalThis); // which confine.js takes away
const absolute = (path) => new URL(path, import.meta.url).href;
const folder = absolute(`${runtime}/pyodide/`);

// One of loader.js's `services`.
function askPage(service, argument) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.result);
    };
    post({ service, argument }, [port2]);
  });
}

// Pyodide would only log that a file of its own had failed, and then hang.
async function downloadOrStop(url) {
  try {
    return await askPage("download", url);
  } catch (error) {
    post({ failure: error.message });
    throw error;
  }
}

answerFetchesWith(downloadOrStop, (url) => [folder, absolute(".")].some((ours) => url.startsWith(ours)));
addEventListener("unhandledrejection", ({ reason }) => post({ failure: String(reason) }));

// For worker.py. An extra is what only some users need, so its failure is not the page's.
globalThis.downloadWheel = (name) => downloadOrStop(folder + pyodide.lockfile.packages[name].file_name);
globalThis.downloadExtra = (name) => askPage("download", absolute(extras[name]));
globalThis.recall = (name) => askPage("recall", name);
globalThis.isOutdated = () => askPage("isOutdated");
globalThis.confine = async () => {
  const [{ confine }] = await Promise.all([import("./confine.js"), askPage("supervise")]);
  return confine(pyodide);
};

// The lock is freed only when this worker dies, which is how the page gets to know.
const lock = `perceptron-lab ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});

// Downloaded rather than imported, so that they are checked and their MIME type cannot matter.
async function imported(name) {
  const source = await downloadOrStop(folder + name);
  return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

export async function loadPyodide(options) {
  if (await askPage("isAppleHandheld")) refuseWasmGC();
  const [pyodide, glue] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));
  const fsInit = (files, { sitePackages }) => files.writeFile(`${sitePackages}/sitecustomize.py`, FIRST_LINES);
  options = { ...options, createPyodideModule: glue.default, fsInit, indexURL: folder };
  // The global lets the console, and the benchmarks, look inside.
  return (globalThis.pyodide = await pyodide.loadPyodide(options));
}
