// Bytecode must come from the Python that will run it, so repack.py runs in Pyodide itself.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide({
  // Left to itself, Pyodide reads its folder off a stack trace, and trips over parentheses.
  indexURL: `${runtime}/pyodide/`,
  // Without the columns of each instruction, bytecode is a fifth smaller and keeps its line numbers.
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
pyodide.mountNodeFS("/folder", folder);
pyodide.runPython(readFileSync(new URL("repack.py", import.meta.url), "utf8"));
