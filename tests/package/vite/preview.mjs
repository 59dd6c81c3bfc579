// Serves the built site on loopback, and prints its page.
import { preview } from "vite";

import { render } from "../web/chromium.mjs";

const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
console.log(await render(server.resolvedUrls.local[0]));
await server.close();
