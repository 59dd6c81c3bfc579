// IP addresses.

/** An address as its 4 or 16 bytes. */
export type Address = readonly number[];

/** With `padded`, the four decimal parts may have leading zeros. */
export function parseAddress(text: string, padded = false): Address | undefined {
  const start = text.lastIndexOf(":") + 1;
  const parts = text.slice(start).split(".");
  const isByte = (part: string): boolean => (padded ? /^\d+$/ : /^(?:0|[1-9]\d*)$/).test(part) && Number(part) < 256;
  const bytes = parts.length === 4 && parts.every(isByte) ? parts.map(Number) : undefined;
  if (start === 0) return bytes;
  if (bytes === undefined) return parseGroups(text);
  const leading = parseGroups(`${text.slice(0, start)}0:0`);
  return leading === undefined ? undefined : [...leading.slice(0, 12), ...bytes];
}

function parseGroups(text: string): Address | undefined {
  const [before = [], after, ...more] = text.split("::").map((half) => (half === "" ? [] : half.split(":")));
  const missing = 8 - before.length - (after?.length ?? 0);
  if (more.length > 0 || (after === undefined ? missing !== 0 : missing < 1)) return undefined;
  const groups = [...before, ...Array.from({ length: missing }, () => "0"), ...(after ?? [])];
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return undefined;
  return groups.map((group) => Number.parseInt(group, 16)).flatMap((group) => [group >> 8, group & 0xff]);
}

/** The canonical text, which for IPv6 leaves out the first of the longest runs of zeros. */
export function formatAddress(address: Address): string {
  if (address.length === 4) return address.join(".");
  const group = (at: number): string => ((address[2 * at] ?? 0) * 256 + (address[2 * at + 1] ?? 0)).toString(16);
  const text = `:${Array.from({ length: 8 }, (_, at) => group(at)).join(":")}:`;
  const [longest] = (text.match(/:(?:0:){2,}/g) ?? []).sort((left, right) => right.length - left.length);
  return (longest === undefined ? text : text.replace(longest, "::")).replace(/^:(?!:)|(?<!:):$/g, "");
}
