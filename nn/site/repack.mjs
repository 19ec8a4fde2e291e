// Bytecode must come from the Python that will run it, so this runs a script in the Pyodide of
// the current folder.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/runtime", `${process.cwd()}/..`);
pyodide.runPython(readFileSync(process.argv[2], "utf8"));
