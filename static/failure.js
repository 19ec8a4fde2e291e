// Written into the page itself, so that it can speak when every other file has failed.
function showFailure(cause) {
  const { body } = document;
  if (body.dataset.state === "error") return; // the first cause is the real one
  const what = "started" in body.dataset ? "has stopped" : "could not start";
  const message = document.getElementById("message");
  message.textContent = `Perceptron Lab ${what}. ${cause}`;
  message.dataset.tone = "notice";
  document.getElementById("hint").textContent = "";
  document.getElementById("app").disabled = true;
  const retry = document.getElementById("retry");
  retry.hidden = false;
  retry.onclick = () => (location.reload(), false);
  body.dataset.state = "error";
}

if (location.protocol === "file:")
  showFailure("It needs a web server: run “perceptron-lab serve”, or put this folder on one.");
else if (!globalThis.WebAssembly)
  showFailure("This browser has WebAssembly turned off, and Python needs it.");

addEventListener("error", ({ target }) => {
  if (target.tagName === "SCRIPT") showFailure("One of its scripts could not be downloaded.");
}, true);
