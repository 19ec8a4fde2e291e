// Starts the two Pythons, and speaks for them when they cannot: progress, or what went wrong.
import { isAppleHandheld } from "./apple.js";
import { download, downloadStartFiles, isOurs, isOutdated, progress } from "./downloads.js";
import { guardMicroPython } from "./guard.js";
import { answerFetchesWith } from "./responses.js";
import { runtime } from "./site.js";
import "./storage.js";
import * as vault from "./vault.js";

const RESTARTS_A_MINUTE = 3;
const element = (id) => document.getElementById(id);
const started = () => bodyHas("data-started");
const startPython = (id) => document.body.append(element(id).content.firstElementChild.cloneNode());
let restarts = [];

// page.py awaits `lab.worker`. It sets `lab.receive` to hear each reply, `lab.reconnect` to hear of
// each new worker, and `lab.downloading` to hear that the worker is silent for a reason.
let announceWorker;
globalThis.lab = { worker: new Promise((resolve) => (announceWorker = resolve)), visit: vault.visit };

// supervise.js leaves this for a reload. Each load uses it up, so a crash leaves none.
const CALM = `perceptron-lab-calm ${vault.visit}`;
try {
  lab.wasCalm = sessionStorage.getItem(CALM) !== null;
  sessionStorage.removeItem(CALM);
} catch {
  lab.wasCalm = false;
}

// For nn/lab/device.py. Where storage is blocked, it lasts only until a reload.
const keyOf = (name) => `perceptron-lab-${name} ${location.pathname.replace(/index\.html$/, "")}`;
lab.remembered = (name) => {
  try {
    return localStorage.getItem(keyOf(name)) ?? "";
  } catch {
    return "";
  }
};
lab.remember = (nameAndText) => {
  const [, name, text] = /^(finished|work) ?(.*)$/.exec(nameAndText) ?? [];
  try {
    if (text) localStorage.setItem(keyOf(name), text);
    else localStorage.removeItem(keyOf(name));
  } catch {}
};

function showProgress() {
  signOfLife();
  lab.downloading?.();
  if (started() || !element("loading-bar")) return;
  const percent = Math.min(Math.floor((100 * progress.received) / progress.expected), 100);
  if (percent / 100 === element("loading-bar").value) return;
  element("loading-bar").value = percent / 100;
  element("loading-text").textContent = percent < 100 ? `Loading Python: ${percent}%` : "Starting Python…";
}

// What the worker may ask of this thread. Each answer goes back on the port that came with it.
const services = {
  isAppleHandheld,
  isOutdated,
  download,
  recall: vault.recall,
};

async function serve(services, { service, argument }, port) {
  try {
    const result = await services[service](argument);
    port.postMessage({ result }, result instanceof ArrayBuffer ? [result] : []);
  } catch ({ message }) {
    port.postMessage({ error: message });
  }
}

function adopt(worker) {
  let dead = false;
  let supervisor; // once the worker may run the user's code
  lab.asking = () => supervisor?.asking() ?? "";
  const died = (cause, isWanted = false) => {
    if (dead) return;
    dead = true;
    worker.terminate();
    supervisor?.close();
    if (!isWanted) restarts = [...restarts.filter((then) => Date.now() - then < 60_000), Date.now()];
    if (!started() || restarts.length > RESTARTS_A_MINUTE) return showFailure(cause);
    document.body.dataset.state = "loading";
    element("message").textContent = "Python stopped. Starting it again…";
    delete document.body.dataset.answering;
    signOfLife();
    startPython("worker-script");
  };
  const supervise = async () => {
    supervisor = (await import("./supervise.js")).supervise(worker, died, CALM);
  };
  worker.onerror = ({ error, message }) => died(String(error ?? message));
  worker.ready.catch(() => {}); // onerror hears of it too
  worker.addEventListener("message", ({ data, ports }) => {
    if (dead || (supervisor && !supervisor.admits(data))) return;
    // Nothing is shown until it is safe from a reload.
    if (data.reply) vault.keep(data.records, data.wanted).then(() => dead || lab.receive(data));
    else if (data.service) serve({ ...services, supervise }, data, ports[0]);
    else if (data.failure) died(data.failure);
    else if (data.lock) navigator.locks.request(data.lock, () => died("Its worker was ended."));
    else if (data.started && started()) lab.reconnect(worker);
    else if (data.started) announceWorker(worker);
  });
  lab.giveUp = died;
}

async function saveForOffline() {
  const { serviceWorker } = navigator;
  const announce = () => serviceWorker.controller?.postMessage(import.meta.url);
  serviceWorker.addEventListener("controllerchange", announce);
  await serviceWorker.register("offline.js");
  announce();
  const registration = await serviceWorker.ready;
  // Chromium leaves a new version waiting if the old one is asked for a file as they change places.
  setInterval(() => registration.waiting?.postMessage("take over"), 2000);
}

// The worker names a page of code once the Python tab is open.
function loadEditorWhenWanted() {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    import("./editor.js").catch(() => {
      element("code-loading").textContent = "The editor could not be loaded. Check the connection, and reload.";
    });
  });
  observer.observe(element("code"), { attributeFilter: ["data-start"] });
}

function parsed() {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((done) => document.addEventListener("DOMContentLoaded", done));
}

async function start() {
  progress.addEventListener("progress", showProgress);
  downloadStartFiles(location.hash.slice(1), ({ message }) => showFailure(message));
  answerFetchesWith(download, isOurs);
  guardMicroPython();
  addEventListener("unhandledrejection", ({ reason }) => started() || showFailure(String(reason)));
  await parsed();
  if (failure) return;
  const { hooks } = await import(`${runtime}/pyscript/core.js`);
  hooks.main.onWorker.add((_, worker) => adopt(worker));
  hooks.main.onReady.add(({ interpreter }) => (lab.micropython = interpreter));
  loadEditorWhenWanted();
  startPython("worker-script");
  startPython("page-script");
  await lab.worker;
  // Once the page is up, so that the two do not compete. If storage is blocked, it works without.
  setTimeout(() => saveForOffline().catch(() => {}), 1000);
  setTimeout(vault.clearAbandoned, 1000);
  addEventListener("beforeunload", (event) => vault.hasUnkeptFile() && event.preventDefault());
}

if (!failure) start().catch((error) => showFailure(String(error)));
