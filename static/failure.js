// Written into the page itself, so that it can speak when every other file has failed.
const PATIENCE = 30; // seconds with no sign of life; a slow download is one
let lastSign = Date.now();
let earlyCause;
const signOfLife = () => (lastSign = Date.now());

function showFailure(cause) {
  const { body } = document;
  const retry = document.getElementById("retry");
  if (!retry) return (earlyCause ??= cause);
  if (body.dataset.state === "error") return; // the first cause is the real one
  const what = "started" in body.dataset ? "has stopped" : "could not start";
  const message = document.getElementById("message");
  message.textContent = `Perceptron Lab ${what}. ${cause}`;
  message.dataset.tone = "notice";
  document.getElementById("hint").textContent = "";
  document.getElementById("app").disabled = true;
  retry.hidden = false;
  retry.onclick = () => (location.reload(), false);
  body.dataset.state = "error";
}

if (location.protocol === "file:")
  showFailure("It needs a web server: run “perceptron-lab serve”, or put this folder on one.");
else if (!globalThis.WebAssembly)
  showFailure("This browser has WebAssembly turned off, and Python needs it.");

addEventListener("error", ({ target }) => {
  if (target.tagName === "SCRIPT") showFailure("loader.js, or a file that it needs, did not load.");
}, true);

document.addEventListener("readystatechange", () => earlyCause && showFailure(earlyCause));

setInterval(() => {
  if (!("answering" in (document.body?.dataset ?? {})) && Date.now() - lastSign > 1000 * PATIENCE)
    showFailure(`Nothing has arrived for ${PATIENCE} seconds.`);
}, 1000);
