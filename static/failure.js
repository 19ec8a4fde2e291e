// Written into the page itself, so that it can speak when every other file has failed. It keeps to
// ES5, because it must also run in the browsers that it turns away.
var PATIENCE = 30; // seconds with no sign of life; a slow download is one
var lastSign = Date.now();
var failure; // the first cause is the real one

function signOfLife() {
  lastSign = Date.now();
}

function bodyHas(attribute) {
  return Boolean(document.body) && document.body.hasAttribute(attribute);
}

function showFailure(cause) {
  failure = failure || cause;
  if (document.readyState !== "loading") tellFailure();
}

function tellFailure() {
  if (!failure || bodyHas("data-failed")) return;
  if (!document.getElementById("end-of-page") || isTooOld()) showBarePage();
  var what = bodyHas("data-started") ? "has stopped" : "could not start";
  var message = document.getElementById("message");
  if (!message) return; // the user has stopped the page, and nothing more can be written
  message.textContent = "Perceptron Lab " + what + ". " + failure;
  message.setAttribute("data-tone", "notice");
  document.getElementById("app").disabled = true;
  var retry = document.getElementById("retry");
  retry.hidden = false;
  retry.onclick = function () {
    location.reload();
    return false;
  };
  document.body.setAttribute("data-failed", "");
  document.body.setAttribute("data-state", "error");
}

// In place of half a page, or of one whose styles this browser cannot follow. It is written afresh,
// because Chromium paints nothing of a page that stopped before its body.
function showBarePage() {
  document.open();
  document.write(
    '<!doctype html><html lang="en"><title>Perceptron Lab</title><link rel="icon" href="data:,">' +
      '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">' +
      '<main id="app" style="max-width:32em;margin:4em auto;padding:1em;font:18px/1.5 sans-serif">' +
      '<p id="message" data-testid="message" role="alert"></p><a id="retry" href="">Retry</a></main>'
  );
  document.close();
}

// The newest things that the page and PyScript use.
function isTooOld() {
  var hasPopovers = "popover" in HTMLElement.prototype;
  return !(window.Promise && Promise.withResolvers && window.OffscreenCanvas && hasPopovers);
}

if (location.protocol === "file:")
  showFailure("It needs a web server: run “perceptron-lab serve”, or put this folder on one.");
else if (isTooOld())
  showFailure("This browser is too old. It needs Chrome or Edge 119, Firefox 125, Safari 17.4, or later.");
else if (!window.WebAssembly)
  showFailure("This browser has WebAssembly turned off, and Python needs it.");

window.addEventListener("error", function (event) {
  if (event.target.tagName === "SCRIPT") showFailure("loader.js, or a file that it needs, did not load.");
}, true);

document.addEventListener("readystatechange", function () {
  if (!document.getElementById("end-of-page")) failure = failure || "The page arrived only in part.";
  tellFailure();
});

setInterval(function () {
  if (bodyHas("data-answering") || bodyHas("data-failed")) return;
  if (Date.now() - lastSign < 1000 * PATIENCE) return;
  failure = failure || "Nothing has arrived for " + PATIENCE + " seconds.";
  tellFailure(); // even if it is the page itself that has stalled
}, 1000);
