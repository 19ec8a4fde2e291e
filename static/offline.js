// The service worker. The build puts APP, this version's folder, and SIZES, by file, above this.
//
// Every file but index.html is in a folder named by its content, so no two versions can mix, and
// a runtime that has not changed is never fetched again. The page itself comes from the network
// whenever that answers: a redeploy shows at the next visit, and nothing ever forces a reload.
const SCOPE = registration.scope;
const CACHE = `perceptron-lab ${SCOPE}`; // other copies on this origin have their own
const PAGE = `${SCOPE}${APP}/index.html`;
const ON_DEMAND = /readers\.zip$/;
const pathOf = (url) => url.slice(SCOPE.length);

// Read whole and measured first, so that a damaged download is never kept.
async function keep(url, response) {
  const body = await response.blob();
  if (!response.ok || body.size !== SIZES[pathOf(url)]) throw new Error(`${url} is damaged`);
  const type = /\.m?js$/.test(url) ? "text/javascript" : body.type;
  await (await caches.open(CACHE)).put(url, new Response(body, { headers: { "Content-Type": type } }));
}

async function install() {
  const cache = await caches.open(CACHE);
  for (const url of Object.keys(SIZES).map((path) => SCOPE + path))
    if (!ON_DEMAND.test(url) && !(await cache.match(url))) await keep(url, await fetch(url));
  const page = await (await fetch(SCOPE, { cache: "no-cache" })).text();
  if (!page.includes(APP) || !page.includes("</html>")) throw new Error("the page is another version's");
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await skipWaiting();
}

async function activate() {
  await clients.claim();
  if ((await clients.matchAll()).length > 1) return; // another tab may still need older files
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys())
    if (url !== PAGE && !(pathOf(url) in SIZES)) await cache.delete(url);
}

async function page(request) {
  const saved = await caches.match(PAGE, { cacheName: CACHE });
  // On this machine a slow answer is a rebuild, and elsewhere a bad connection.
  const signal = saved && location.hostname !== "localhost" ? AbortSignal.timeout(5000) : undefined;
  try {
    const fresh = await fetch(request.url, { cache: "no-cache", signal });
    return fresh.status > 500 && saved ? saved : fresh;
  } catch {
    return saved ?? Response.error();
  }
}

async function asset(event) {
  const { url } = event.request;
  const saved = await caches.match(url, { cacheName: CACHE });
  if (saved) return saved;
  const fresh = await fetch(event.request);
  if (pathOf(url) in SIZES) event.waitUntil(keep(url, fresh.clone()).catch(() => {}));
  return fresh;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { url, mode } = event.request;
  const path = url.startsWith(SCOPE) ? pathOf(url).split(/[?#]/)[0] : "elsewhere";
  if (mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(page(event.request));
  else if (/^(app|runtime)\//.test(path)) event.respondWith(asset(event));
});
