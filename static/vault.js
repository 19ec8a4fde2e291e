// Keeps the worker's saved states, and the user's files, for as long as this tab lives.
//
// What is small goes in sessionStorage, which is the tab's own. What is large goes in a cache, under
// a key that only sessionStorage has: once the tab is closed, nobody can read it. What neither will
// take stays in memory, which is still enough for Undo, Back and a new worker.
// This is not Python because one record can be larger than MicroPython's whole heap.

// In characters of sessionStorage, of which browsers allow 2.5 million or more.
const MOST_IN_ONE = 400_000;
const MOST_IN_ALL = 1_500_000;
const MOST_WITH_NO_CACHE = 2_200_000;
const ALWAYS_FIT = ["ledger", "reached"]; // in the room that those limits leave
const CACHES = "perceptron-lab-tab ";
const ABANDONED_AFTER = 7 * 24 * 3600 * 1000; // a closed tab and a discarded one look alike
const LAST_USED = "/last-used";
const PATIENCE = 15_000; // milliseconds for which the page waits for a write

const randomBytes = (count) => crypto.getRandomValues(new Uint8Array(count));
const toText = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const toBytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const newName = () => Array.from(randomBytes(8), (byte) => byte.toString(16)).join("");

// One for each time that the page is opened anew. Frames of one tab share their sessionStorage.
export const visit = String(history.state ?? "").split(" ")[0] || newName();
const PREFIX = `perceptron-lab ${visit} `;
const inMemory = new Map();
let writing = Promise.resolve();
let locker;

async function attempt(action) {
  try {
    return await action();
  } catch {
    return undefined; // storage is blocked, full, or missing over plain http
  }
}

// The cache and its key. A duplicated tab finds them in use, and takes a copy of its own.
async function openLocker() {
  const [earlier, secret = toText(randomBytes(32))] = JSON.parse(sessionStorage.getItem(`${PREFIX}#`)) ?? [];
  const key = await crypto.subtle.importKey("raw", toBytes(secret), "AES-GCM", false, ["encrypt", "decrypt"]);
  const name = earlier && (await claim(earlier)) ? earlier : CACHES + newName();
  if (name !== earlier) await claim(name);
  const cache = await caches.open(name);
  if (earlier && name !== earlier) {
    const original = await caches.open(earlier);
    for (const request of await original.keys()) await cache.put(request, await original.match(request));
  }
  await cache.put(LAST_USED, new Response(Date.now()));
  sessionStorage.setItem(`${PREFIX}#`, JSON.stringify([name, secret]));
  return { cache, key };
}

function claim(name) {
  return new Promise((resolve, reject) => {
    const hold = (lock) => (resolve(Boolean(lock)), lock && new Promise(() => {}));
    navigator.locks.request(name, { ifAvailable: true }, hold).catch(reject);
  });
}

const hasLocker = () => attempt(() => sessionStorage.getItem(`${PREFIX}#`));
const pathOf = (name) => `/record/${name}`;

async function putInSession(name, value) {
  const text = typeof value === "string" ? `t${value}` : `b${toText(new Uint8Array(await value.arrayBuffer()))}`;
  sessionStorage.setItem(PREFIX + name, text);
  return true;
}

async function putInLocker(name, value) {
  const { cache, key } = await (locker ??= openLocker());
  const iv = randomBytes(12);
  const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, await new Blob([value]).arrayBuffer());
  await cache.put(pathOf(name), new Response(sealed, { headers: { iv: toText(iv) } }));
  await cache.put(LAST_USED, new Response(Date.now()));
  return true;
}

function fitsSession(size, most) {
  return Object.values(sessionStorage).reduce((sum, text) => sum + text.length, size) <= most;
}

async function put(name, value) {
  const size = value.length ?? (value.size * 4) / 3;
  const isSmall = () => ALWAYS_FIT.includes(name) || (size <= MOST_IN_ONE && fitsSession(size, MOST_IN_ALL));
  const isKept =
    (await attempt(() => isSmall() && putInSession(name, value))) ||
    (await attempt(() => (sessionStorage.removeItem(PREFIX + name), putInLocker(name, value)))) ||
    (await attempt(() => fitsSession(size, MOST_WITH_NO_CACHE) && putInSession(name, value)));
  if (isKept && inMemory.get(name) === value) inMemory.delete(name);
}

async function dropAllBut(wanted) {
  const isWanted = (name) => name === "#" || wanted.includes(name);
  for (const item of Object.keys(sessionStorage))
    if (item.startsWith(PREFIX) && !isWanted(item.slice(PREFIX.length))) sessionStorage.removeItem(item);
  if (!(await hasLocker())) return;
  const { cache } = await (locker ??= openLocker());
  for (const request of await cache.keys()) {
    const [, name] = request.url.split(pathOf(""));
    if (name && !isWanted(name)) await cache.delete(request);
  }
}

// Records are text or blobs, by name; `wanted`, if given, lists all that are still worth keeping.
export async function keep(records, wanted) {
  for (const [name, value] of records) inMemory.set(name, value);
  for (const name of inMemory.keys()) if (wanted && !wanted.includes(name)) inMemory.delete(name);
  // One after another, so that a ledger never names what is not there yet, or outlasts a newer one.
  writing = writing.then(async () => {
    for (const [name, value] of records) await put(name, value);
    if (wanted) await attempt(() => dropAllBut(wanted));
  });
  let timer;
  await Promise.race([writing, new Promise((done) => (timer = setTimeout(done, PATIENCE)))]);
  clearTimeout(timer);
}

// A blob, or nothing.
export async function recall(name) {
  if (inMemory.has(name)) return new Blob([inMemory.get(name)]);
  return attempt(async () => {
    const text = sessionStorage.getItem(PREFIX + name);
    if (text) return new Blob([text[0] === "t" ? text.slice(1) : toBytes(text.slice(1))]);
    if (!(await hasLocker())) return undefined;
    const { cache, key } = await (locker ??= openLocker());
    const sealed = await cache.match(pathOf(name));
    const iv = toBytes(sealed.headers.get("iv"));
    return new Blob([await crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, await sealed.arrayBuffer())]);
  });
}

// Whether a reload would lose a file.
export const hasUnkeptFile = () => [...inMemory.values()].some((value) => value instanceof Blob);

// What closed tabs have left cannot be read, but it takes up room.
export function clearAbandoned() {
  return attempt(async () => {
    const inUse = (await navigator.locks.query()).held.map(({ name }) => name);
    for (const name of await caches.keys()) {
      if (!name.startsWith(CACHES) || inUse.includes(name)) continue;
      const lastUsed = await (await caches.match(LAST_USED, { cacheName: name }))?.text();
      if (Date.now() - Number(lastUsed ?? 0) > ABANDONED_AFTER) await caches.delete(name);
    }
  });
}
