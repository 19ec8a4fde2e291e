// Watches over a worker from the moment that it may run the user's code. That code shares the lab's
// Python, so nothing that the worker sends is believed any more; and it may never end, so there is Stop.
const STUCK_AFTER = 700; // milliseconds without an answer
const GRACE = 700; // after Stop, for Python to end it by itself

const PROPERTIES = /^(textContent|innerHTML|markup|hidden|value|checked|disabled|readOnly|min|max|style|title|className|placeholder|(data|aria)-[a-z-]+)$/;
const ELEMENTS = new Set(
  `a b br button caption dd div dl dt em fieldset h3 h4 i img input label legend li mark optgroup option p path pre
   section select small span strong sub sup svg table tbody td th thead tr ul var`.split(/\s+/),
);
const TAG = /<\/?([a-z][a-z0-9]*)((?: [\w-]+="[^"<>]*")*)>/g;
const ATTRIBUTE = / ([\w-]+)="([^"]*)"/g;
const LOADS = /url|image|src|[\\&@]/i; // in a style
const ADDRESSES = { href: /^https:\/\/creativecommons\.org\/[a-z/-]{1,20}[\d.]{3}\/$/, src: /^data:image\/png;base64,/ };

function isSafeAttribute([, name, value]) {
  if (name === "style") return !LOADS.test(value);
  if (name in ADDRESSES) return ADDRESSES[name].test(value);
  if (/^(data|aria)-[a-z-]+$/.test(name)) return true;
  return /^(alt|autocomplete|checked|class|colspan|d|disabled|for|hidden|id|inputmode|label|placeholder|preserveAspectRatio|readonly|rel|role|rowspan|scope|selected|size|spellcheck|tabindex|target|title|type|value|viewBox)$/.test(name);
}

// As ui/markup.py writes it, in which every < begins a tag.
function isSafeMarkup(markup) {
  const isSafe = (name, attributes) => ELEMENTS.has(name) && [...attributes.matchAll(ATTRIBUTE)].every(isSafeAttribute);
  return !String(markup).replace(TAG, (tag, name, attributes) => (isSafe(name, attributes) ? "" : tag)).includes("<");
}

export function isSafeEdit([, property, value]) {
  if (property === "innerHTML") return isSafeMarkup(value);
  return PROPERTIES.test(property) && !(property === "style" && LOADS.test(value));
}

function isSafeReply({ reply, markup }) {
  const [, edits, , address] = JSON.parse(reply);
  const long = Object.values(markup).flatMap((each) => Object.entries(each).map((entry) => ["", ...entry]));
  return [...edits, ...long].every(isSafeEdit) && /^(#|$)/.test(address?.[2] ?? "");
}

function showLive(text) {
  const live = document.getElementById("code-live");
  live.textContent = text;
  live.parentElement.scrollTop = live.parentElement.scrollHeight;
}

export function supervise(worker, end, calmKey) {
  // PyScript offers its workers functions of this thread, and through one of them the whole window.
  for (const name of Reflect.ownKeys(worker.sync)) delete worker.sync[name];

  const newSignal = () => Array.from({ length: 2 }, () => URL.createObjectURL(new Blob([""])));
  const listening = new AbortController();
  const { signal } = listening;
  let stopSignal = newSignal();
  let askedAt = 0;
  let stoppedAt = 0;
  const isWaitingSince = (then, patience) => askedAt && Date.now() > Math.max(askedAt, then) + patience;

  const onClick = ({ target }) => {
    if (target.closest("[data-stop]")) {
      stoppedAt = Date.now();
      stopSignal.forEach(URL.revokeObjectURL);
    } else if (stoppedAt && !askedAt) [stoppedAt, stopSignal] = [0, newSignal()];
  };
  const timer = setInterval(() => {
    document.body.toggleAttribute("data-stuck", isWaitingSince(0, STUCK_AFTER));
    if (stoppedAt && isWaitingSince(stoppedAt, GRACE)) end("Stopped.", true);
    else if (stoppedAt && !askedAt && Date.now() > stoppedAt + GRACE) [stoppedAt, stopSignal] = [0, newSignal()];
  }, 100);
  // After a reload, the code that a run uses is run again only if it was not hanging.
  const noteCalm = () => isWaitingSince(0, STUCK_AFTER) || sessionStorage.setItem(calmKey, "1");
  document.addEventListener("click", onClick, { capture: true, signal });
  addEventListener("pagehide", noteCalm, { signal });

  return {
    // The page is about to call the worker. Returns the addresses that Stop will revoke.
    asking() {
      askedAt = Date.now();
      return stopSignal.join(" ");
    },
    admits(data) {
      if (data.alive || data.printed) lab.downloading();
      if (data.printed) showLive(data.printed);
      if (!data.reply) return !(data.service === "supervise" || data.started);
      askedAt = 0;
      document.body.removeAttribute("data-stuck");
      if (isSafeReply(data)) return true;
      end("The code tried to put something other than text into the page.");
      return false;
    },
    close() {
      listening.abort();
      clearInterval(timer);
      document.body.removeAttribute("data-stuck");
    },
  };
}
