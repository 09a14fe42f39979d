// The service worker. A line that sets `site` is put above this one for each build.
//
// All builds share one cache, since a file's name says what it holds. A build
// takes over only when it has all that it needs to start, and when no page of an
// earlier one is open; then it drops what it does not use.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const openCache = () => caches.open(`novella ${scope}`);

/** The page of this build, in the cache. */
const page = `${scope}?build=${site.build}`;
/** Is in the cache if the player has asked for the whole game. */
const keepMark = `${scope}?keep`;
/** Milliseconds that a slow network has to send the page before the cached one is used. */
const patience = 4000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.startsWith(scope) ? request.url.slice(scope.length).replace(/[?#].*/, "") : undefined;
  if (request.method !== "GET" || name === undefined) {
    return;
  }
  if (name === "" || name === "index.html") {
    event.respondWith(newestPage(request));
  } else if (site.shell.includes(name) || name.startsWith("files/")) {
    event.respondWith(cachedFile(request));
  }
});

async function install() {
  const cache = await openCache();
  const html = await (await fetch(`${scope}index.html`, { cache: "no-cache" })).text();
  if (!html.includes(site.build)) {
    throw new Error("the page is from another build"); // The upload is under way.
  }
  for (const name of (await cache.match(keepMark)) ? [...site.shell, ...site.files] : site.shell) {
    if (!name.includes("/") || !(await cache.match(name))) {
      await cache.add(name);
    }
  }
  await cache.put(page, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function activate() {
  const cache = await openCache();
  const used = new Set([page, keepMark, ...[...site.shell, ...site.files].map((name) => scope + name)]);
  for (const request of await cache.keys()) {
    if (!used.has(request.url)) {
      await cache.delete(request);
    }
  }
  await worker.clients.claim();
}

/**
 * Stops waiting if the only page that is open is of this build.
 * @param {unknown} build
 */
async function takeOver(build) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (build === site.build && pages.filter((client) => client.url.startsWith(scope)).length === 1) {
    await worker.skipWaiting();
  }
}

/** @param {Request} request */
async function newestPage(request) {
  const cached = await (await openCache()).match(page);
  const fetched = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!cached) {
    return fetched;
  }
  return Promise.race([
    fetched.then((response) => (response.status >= 400 ? cached : response), () => cached),
    /** @type {Promise<Response>} */ (new Promise((resolve) => setTimeout(resolve, patience, cached))),
  ]);
}

/**
 * Answers from the cache, with the part that a video element asks for.
 * @param {Request} request
 */
async function cachedFile(request) {
  const cached = await (await openCache()).match(request.url);
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("Range") ?? "");
  if (!cached || !range) {
    return cached ?? fetch(request);
  }
  const whole = await cached.blob();
  const from = Number(range[1]);
  const part = whole.slice(from, range[2] ? Number(range[2]) + 1 : undefined, whole.type);
  return new Response(part, {
    status: 206,
    headers: { "Content-Range": `bytes ${from}-${from + part.size - 1}/${whole.size}`, "Content-Length": `${part.size}` },
  });
}
