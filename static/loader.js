// Starts the two Pythons, and speaks for them when they cannot: progress, or what went wrong.
import { watchDownloads } from "./downloads.js";
import { runtime, startBytes } from "./site.js";
import "./storage.js";

const RESTARTS_A_MINUTE = 3;
const element = (id) => document.getElementById(id);
const started = () => "started" in document.body.dataset;
const [workerScript, pageScript] = element("pythons").content.children;
let received = 0;
let restarts = [];

// page.py awaits `lab.worker`, and sets `lab.reconnect` to hear of each replacement.
const first = Promise.withResolvers();
globalThis.lab = { worker: first.promise };

function report({ bytes, failure }) {
  if (failure) return showFailure(failure);
  if (!bytes) return;
  signOfLife();
  received += bytes;
  element("loading-bar").value = received / startBytes;
  element("loading-text").textContent =
    received < startBytes
      ? `Downloading Python: ${Math.floor((100 * received) / startBytes)}%`
      : "Starting NumPy and Matplotlib…";
}

function adopt(worker) {
  let dead = false;
  const died = (cause) => {
    if (dead) return;
    dead = true;
    worker.terminate();
    restarts = [...restarts.filter((then) => Date.now() - then < 60_000), Date.now()];
    if (!started() || restarts.length > RESTARTS_A_MINUTE) return showFailure(cause);
    document.body.dataset.state = "loading";
    element("message").textContent = "Python stopped. Starting it again…";
    delete document.body.dataset.answering;
    signOfLife();
    document.body.append(workerScript.cloneNode());
  };
  worker.onerror = ({ error, message }) => died(String(error ?? message));
  worker.ready.catch(() => {}); // onerror hears of it too
  worker.addEventListener("message", ({ data }) => {
    if (data.failure) died(data.failure);
    else if (data.lock) navigator.locks.request(data.lock, () => died("Its worker was ended."));
    else if (data.started && started()) lab.reconnect(worker);
    else if (data.started) first.resolve(worker);
    else report(data);
  });
  lab.giveUp = died;
}

// Only once the page is up, so that the two do not compete for the connection.
function saveForOffline() {
  try {
    navigator.serviceWorker?.register("offline.js").catch(() => {});
  } catch {} // storage is blocked, and the page works without
}

async function start() {
  watchDownloads(report);
  addEventListener("unhandledrejection", ({ reason }) => started() || showFailure(String(reason)));
  const { hooks } = await import(`${runtime}/pyscript/core.js`);
  hooks.main.onWorker.add((_, worker) => adopt(worker));
  hooks.main.onReady.add(({ interpreter }) => (lab.micropython = interpreter));
  document.body.append(pageScript.cloneNode(), workerScript.cloneNode());
  await first.promise;
  setTimeout(saveForOffline, 1000);
}

if (document.body.dataset.state !== "error") start().catch((error) => showFailure(String(error)));
