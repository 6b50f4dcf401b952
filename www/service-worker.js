// Keeps one whole build of the site for use offline. scripts/seal-site.sh fills in the first two.
const BUILD = "@BUILD@";
const FILES = "@FILES@".split(" ");

const SCOPE = self.registration.scope;
const PAGE = `${SCOPE}index.html`;
// Other sites may share the origin, and with it the caches.
const CACHE_PREFIX = `irheat ${SCOPE} `;
const CACHE = CACHE_PREFIX + BUILD;
// A network that neither answers nor fails, as at a conference, must not hold the page up.
const PATIENCE_MS = 2500;

// It fails unless it gets all of this build, and the last build then stays in use.
async function install() {
  const response = await fetch(PAGE, { cache: "no-cache" });
  const page = await response.text();
  if (!page.includes(`"${BUILD}/`)) throw new Error("The site is being updated.");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  // Made anew, since a browser refuses a page whose response came by a redirect.
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html" } }));
  await self.skipWaiting();
}

// A tab that is still open on the last build may yet start its worker again, so that one stays.
async function activate() {
  const others = (await caches.keys()).filter((it) => it.startsWith(CACHE_PREFIX) && it !== CACHE);
  const isWhole = (cacheName) => caches.match(PAGE, { cacheName });
  const whole = await Promise.all(others.map(isWhole));
  const last = others.findLast((_, at) => whole[at]);
  await Promise.all(others.filter((it) => it !== last).map((it) => caches.delete(it)));
  await self.clients.claim();
}

// The newest page if there is a network. It names its other files by their hashes.
async function page(request) {
  const fresh = fetch(request);
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), timeout]);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  return (await caches.match(PAGE, { cacheName: CACHE })) ?? fresh;
}

async function part(request) {
  const own = await caches.match(request.url, { cacheName: CACHE, ignoreVary: true });
  return own ?? (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [SCOPE, PAGE].includes(address)) {
    event.respondWith(page(request));
  } else if (request.method === "GET" && address.startsWith(SCOPE)) {
    event.respondWith(part(request));
  }
});
