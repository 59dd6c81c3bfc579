// CHROMIUM names the browser if it is not `chromium` on the PATH.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** A page's HTML, once its scripts have run in headless Chromium. */
export async function render(url) {
  const flags = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    `--user-data-dir=${fileURLToPath(new URL("profile", import.meta.url))}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    "--dump-dom",
    url,
  ];
  const { stdout } = await promisify(execFile)(process.env.CHROMIUM ?? "chromium", flags);
  return stdout;
}
