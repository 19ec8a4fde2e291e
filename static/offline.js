// The service worker. Above this the build puts APP, this version's folder, and DIGESTS, by file.
//
// Every file but index.html is in a folder named by its content, so no two versions can mix, and
// a runtime that has not changed is never fetched again. The page itself comes from the network
// whenever that answers: a redeploy shows at the next visit, and nothing ever forces a reload.
const SCOPE = registration.scope;
const CACHE = `perceptron-lab ${SCOPE}`; // other copies on this origin have their own
const PAGE = `${SCOPE}${APP}/index.html`;
const MARK = '<meta name="application-name" content="Perceptron Lab">';
const PATIENCE = 5000; // milliseconds, after which the saved page is better than waiting
const pathOf = (url) => url.slice(SCOPE.length);
// Broken storage must not keep anyone from a host that is well.
const saved = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
const isLocal = ["localhost", "127.0.0.1"].includes(location.hostname);

// All that the page offers. What is there already stays, so this also makes good what was evicted.
async function save() {
  const cache = await caches.open(CACHE);
  for (const [path, integrity] of Object.entries(DIGESTS)) {
    if (await saved(SCOPE + path)) continue;
    const add = (mode) => cache.add(new Request(SCOPE + path, { integrity, cache: mode }));
    await add("default").catch(() => add("reload"));
  }
  if (await saved(PAGE)) return;
  const page = await (await fetch(SCOPE, { cache: "no-cache" })).text();
  if (!page.includes(APP) || !page.includes("</html>")) throw new Error("the page is another version's");
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

// A tab has said which version it runs. Older files go only when no open tab can still want them.
async function tidy(tabScript) {
  if (!tabScript.startsWith(SCOPE + APP)) return;
  await save();
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  const isNewest = !registration.installing && !registration.waiting;
  if (!isNewest || tabs.filter(({ url }) => isPage(url)).length > 1) return;
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys())
    if (request.url !== PAGE && !(pathOf(request.url) in DIGESTS)) await cache.delete(request);
}

// The site has moved, or another app now has this address, as is usual on localhost.
async function stepAside({ resultingClientId }) {
  await registration.unregister();
  await clients.get(resultingClientId); // by then the page that it replaces has gone
  const tabs = await clients.matchAll();
  if (!tabs.some(({ id, url }) => id !== resultingClientId && isPage(url))) await caches.delete(CACHE);
}

function inTime(promise) {
  return Promise.race([promise, new Promise((_, reject) => setTimeout(reject, PATIENCE))]);
}

async function page(event) {
  // The request's own mode leaves a redirect for the browser to follow, as a navigation demands.
  const asked = fetch(event.request, { cache: "no-cache" });
  const fallback = await saved(PAGE);
  if (!fallback) return asked;
  try {
    // On this machine a slow answer is a rebuild, and elsewhere a bad connection.
    const fresh = await (isLocal ? asked : inTime(asked));
    if (fresh.status > 500 || fresh.status === 429) return fallback;
    const text = await inTime(fresh.clone().text());
    if (text.includes(MARK)) return text.includes("</html>") ? fresh : fallback;
    // An error is another app's only on this machine, where a 500 is a build of ours that failed.
    const isAnother = fresh.status < 400 || (isLocal && fresh.status !== 500);
    // Not for index.html, which some hosts redirect to its folder.
    if (isAnother && pathIn(event.request.url) === "") event.waitUntil(stepAside(event));
    return fresh;
  } catch {
    return fallback;
  }
}

const pathIn = (url) => (url.startsWith(SCOPE) ? pathOf(url).split(/[?#]/)[0] : "elsewhere");
const isPage = (url) => ["", "index.html"].includes(pathIn(url));
const isAsset = (url) => /^(app|runtime)\/[0-9a-f]{12}\//.test(pathIn(url));

addEventListener("install", (event) => event.waitUntil(save().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  if (event.data === "take over") skipWaiting();
  else event.waitUntil(tidy(String(event.data)));
});
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && isPage(request.url)) event.respondWith(page(event));
  else if (isAsset(request.url)) event.respondWith(saved(request.url).then((copy) => copy ?? fetch(request)));
});
