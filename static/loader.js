// Starts the two Pythons, and speaks for them until they can: progress, or what went wrong.
import { watchDownloads } from "./downloads.js";
import { runtime, startBytes } from "./site.js";

const PATIENCE = 30_000; // milliseconds with no sign of life; a slow download is one
const element = (id) => document.getElementById(id);
let received = 0;
let watchdog;

function report({ bytes, failure, started }) {
  if (!(bytes || failure || started)) return;
  clearTimeout(watchdog);
  if (failure) return showFailure(failure);
  if (started || "started" in document.body.dataset) return;
  watchdog = setTimeout(showFailure, PATIENCE, "Nothing has arrived for 30 seconds.");
  received += bytes;
  element("loading-bar").value = received / startBytes;
  element("loading-text").textContent =
    received < startBytes
      ? `Downloading Python: ${Math.floor((100 * received) / startBytes)}%`
      : "Starting NumPy and Matplotlib…";
}

const { promise: worker, resolve } = Promise.withResolvers();
globalThis.lab = { worker };

async function start() {
  report({ bytes: 1 });
  watchDownloads(report);
  addEventListener("unhandledrejection", ({ reason }) => showFailure(String(reason)));
  const { hooks } = await import(`${runtime}/pyscript/core.js`);
  hooks.main.onReady.add(({ interpreter }) => (lab.pageHeap = () => interpreter._module.HEAPU8.length));
  hooks.main.onWorker.add((_, xworker) => {
    xworker.onerror = ({ error, message }) => showFailure(String(error ?? message));
    xworker.ready.catch(() => {}); // onerror hears of it too
    xworker.addEventListener("message", ({ data }) => {
      report(data);
      if (data.started) resolve(xworker);
    });
  });
  document.body.append(element("pythons").content.cloneNode(true));
}

start().catch((error) => showFailure(String(error)));
