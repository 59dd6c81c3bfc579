// Go's spelling of a span of time.

const SECOND = 1_000_000_000n;
const UNITS: { readonly [unit: string]: bigint } = {
  ns: 1n,
  us: 1_000n,
  µs: 1_000n,
  μs: 1_000n,
  ms: 1_000_000n,
  s: SECOND,
  m: 60_000_000_000n,
  h: 3_600_000_000_000n,
};

/** The nanoseconds in text such as `1h30m` or `-1.5s`, if Go would take it. */
export function parseGoDuration(text: string): bigint | undefined {
  if (/^[+-]?0$/.test(text)) return 0n;
  const part = /(?=\.?\d)(\d{0,40})(?:\.(\d{0,20})\d*)?(ns|[uµμm]s|[smh])/y;
  part.lastIndex = /^[+-]/.test(text) ? 1 : 0;
  let total = 0n;
  do {
    const match = part.exec(text);
    if (match === null) return undefined;
    const [, whole = "", fraction = "", unit = ""] = match;
    total += (BigInt(whole + fraction) * UNITS[unit]!) / 10n ** BigInt(fraction.length);
  } while (part.lastIndex < text.length);
  const nanos = text.startsWith("-") ? -total : total;
  return BigInt.asIntN(64, nanos) === nanos ? nanos : undefined;
}

/** Nanoseconds as Go prints them. */
export function formatGoDuration(nanos: bigint): string {
  if (nanos < 0n) return `-${formatGoDuration(-nanos)}`;
  if (nanos === 0n) return "0s";
  if (nanos < 1_000n) return `${nanos}ns`;
  if (nanos < 1_000_000n) return `${decimal(nanos, 3)}µs`;
  if (nanos < SECOND) return `${decimal(nanos, 6)}ms`;
  const minutes = nanos / (60n * SECOND);
  const larger = minutes >= 60n ? `${minutes / 60n}h${minutes % 60n}m` : minutes > 0n ? `${minutes}m` : "";
  return `${larger}${decimal(nanos % (60n * SECOND), 9)}s`;
}

function decimal(value: bigint, places: number): string {
  const digits = value.toString().padStart(places + 1, "0");
  return digits.slice(0, -places) + `.${digits.slice(-places)}`.replace(/\.?0*$/, "");
}
