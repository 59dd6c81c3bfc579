// Uses the installed package, unbundled, in Node or in a page.
import { decodePod, encodePod, parsePod } from "schemaweld/pod";

const bytes = encodePod(parsePod('{"name":"web"}'));
const answer = `${bytes.join()} ${decodePod(bytes).name}`;
if (globalThis.document) {
  document.body.textContent = answer;
} else {
  console.log(answer);
}
