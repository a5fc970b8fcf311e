// Keeps one whole build in a cache, and serves the game from it. A new build changes this file, so
// the browser installs it beside the old one, and the page decides when to switch.

const BUILD = $BUILD;
const CACHE_PREFIX = `starmarch ${self.registration.scope} `;
const CACHE = CACHE_PREFIX + BUILD.folder;
const PAGE = "index.html";
// A first visit starts the game without this, and it is cached when the page asks for it.
const LATER = "instruments.sf2";

self.addEventListener("install", (event) => event.waitUntil(cacheBuild()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("message", (event) => {
  if (event.data === "activate") self.skipWaiting();
  if (event.data === "news") event.ports[0].postMessage(BUILD.news);
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method === "GET" && address.startsWith(self.registration.scope)) {
    event.respondWith(respond(address === self.registration.scope ? PAGE : address, event.request));
  }
});

async function respond(address, request) {
  const cached = () => caches.match(address, { cacheName: CACHE });
  if (address.endsWith(`${BUILD.folder}/${LATER}`) && !(await cached())) {
    // A full cache must not keep the file from the page.
    await cacheFile(LATER, () => {}).catch(console.warn);
  }
  return (await cached()) ?? fetch(request);
}

// If any file is missing or is another build's, the install fails and the old build stays.
async function cacheBuild() {
  const cache = await caches.open(CACHE);
  const names = Object.keys(BUILD.sizes).filter((name) => name !== LATER || self.registration.active);
  const total = names.reduce((sum, name) => sum + BUILD.sizes[name], 0);
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  let loaded = 0;
  const count = (bytes) => {
    loaded += bytes;
    pages.forEach((page) => page.postMessage({ loaded, total }));
  };
  await Promise.all(names.map((name) => cacheFile(name, count)));
  for (const name of [PAGE, "manifest.webmanifest"]) {
    const file = await download(name, () => {});
    if (!(await file.text()).includes(BUILD.folder)) throw new Error(`${name} is of another build`);
    await cache.put(name, new Response(file));
  }
}

async function cacheFile(name, count) {
  const address = `${BUILD.folder}/${name}`;
  const file = await download(address, count);
  if (file.size !== BUILD.sizes[name]) throw new Error(`${address} is cut short`);
  await (await caches.open(CACHE)).put(address, new Response(file));
}

async function download(address, count) {
  // The browser's own cache may hold a file from an upload that was only half done.
  const response = await fetch(address, { cache: "reload" });
  if (!response.ok) throw new Error(`${address} gave ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: response.headers }).blob();
}

async function takeOver() {
  // A newer build may be filling its cache already, and the next takeover clears up instead.
  if (!self.registration.installing && !self.registration.waiting) {
    const isOld = (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE;
    await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  }
  await self.clients.claim();
}
