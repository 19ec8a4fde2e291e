// In the worker, before any of the user's code: takes away all that reaches storage or the network,
// for good, and lets Stop interrupt Python. The page's content policy already bars other origins.
const TAKEN = [
  "caches", "indexedDB", "cookieStore", "webkitRequestFileSystem", "webkitRequestFileSystemSync",
  "webkitResolveLocalFileSystemURL", "webkitResolveLocalFileSystemSyncURL", "BroadcastChannel", "Notification",
  "Worker", "SharedWorker", // a new worker would have it all again
  "fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource", "importScripts",
  "FontFace", "fonts", "navigator", "postMessage", "recall", "downloadExtra", "downloadWheel", "isOutdated", "confine",
];
const SIGINT = 2;
const LOOK_EVERY = 150; // milliseconds
const SIGN_OF_LIFE_EVERY = 5000;

const Request = XMLHttpRequest;
const post = postMessage.bind(globalThis);
const now = Date.now;

// A busy worker hears no message, and without isolation headers it shares no memory. But it can see
// that an address has gone: the page revokes two to say Stop. They are looked at in turn, because
// WebKit keeps an address alive if it is revoked in the middle of a request.
function isRevoked(address) {
  try {
    const request = new Request();
    request.open("GET", address, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

// Returns a function to call at the start of each call from the page, with that call's addresses.
export function confine(pyodide) {
  // Or code could be handed a real request, by putting its own function in the place of one of these.
  Object.freeze(Request.prototype);
  Object.freeze(Request);
  for (let holder = globalThis; holder; holder = Object.getPrototypeOf(holder))
    for (const name of TAKEN) Reflect.deleteProperty(holder, name); // storage.js's empty stand-in stays

  let addresses = [];
  let isStopped, lookedAt, spokeAt;
  pyodide.setInterruptBuffer({
    get 0() {
      if (!addresses.length || now() < lookedAt + LOOK_EVERY) return 0;
      lookedAt = now();
      if (lookedAt > spokeAt + SIGN_OF_LIFE_EVERY) post({ alive: (spokeAt = lookedAt) });
      isStopped ||= isRevoked(addresses.reverse()[0]);
      return isStopped ? SIGINT : 0;
    },
    set 0(_) {},
  });
  return (given) => {
    addresses = typeof given === "string" ? given.split(" ").filter((each) => each.startsWith("blob:")) : [];
    isStopped = false;
    lookedAt = spokeAt = now();
  };
}
