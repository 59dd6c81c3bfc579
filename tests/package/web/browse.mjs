// Serves this folder on loopback, runs use.mjs in headless Chromium, and prints the page.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

import { render } from "./chromium.mjs";

const folder = new URL(".", import.meta.url);
const imports = { "schemaweld/pod": `/${import.meta.resolve("schemaweld/pod").slice(folder.href.length)}` };
const page = `<script type="importmap">${JSON.stringify({ imports })}</script>
<script type="module" src="/use.mjs"></script><body></body>`;

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  const body = path === "/" ? page : await readFile(new URL(`.${path}`, folder)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": path === "/" ? "text/html" : "text/javascript" }).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");

console.log(await render(`http://127.0.0.1:${server.address().port}/`));
server.close();
