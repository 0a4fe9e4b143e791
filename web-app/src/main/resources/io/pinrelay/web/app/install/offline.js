// The service worker. It stores nothing, so it can serve nothing stale: it only says that the server is away.
const PAGE = `<!doctype html>
<html lang="en">
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <meta name="color-scheme" content="light dark" />
  <title>Pinrelay</title>
  <main style="max-width: 24rem; margin: 30vh auto 0; padding: 0 1rem; font: 1rem/1.5 system-ui; text-align: center">
    <h1 style="font-size: 1.25rem">The server cannot be reached</h1>
    <p>Check your connection, and that Pinrelay is running. This page tries again by itself.</p>
  </main>
  <script>setTimeout(() => location.reload(), 3000)</script>
</html>`;

const away = () => new Response(PAGE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });

addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.mode === "navigate" && new URL(event.request.url).pathname === "/") {
    event.respondWith(fetch(event.request).catch(away));
  }
});
