// Functions on IP addresses, CIDR ranges and URLs. Each of these values holds its text.

import type { CelValue } from "@bufbuild/cel";

import { type Address, formatAddress, parseAddress } from "../address.js";
import { hasWholeEscapes, parseUrl, type Url } from "../url.js";
import { asString, fail, type Functions, unwrap, wrap } from "./library.js";

interface Range {
  readonly address: Address;
  readonly length: number;
}

/** Kubernetes refuses an IPv4 address that is written as IPv6. */
function parseIp(text: string): Address | undefined {
  const address = parseAddress(text);
  return address === undefined || /^::ffff:\w+:\w+$/.test(formatAddress(address)) ? undefined : address;
}

function parseRange(text: string): Range | undefined {
  const [, start = "", digits = ""] = /^([^/]*)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const [address, length] = [parseIp(start), Number(digits)];
  return address !== undefined && length <= 8 * address.length ? { address, length } : undefined;
}

/** An IP value, or its text. */
function asIp(value: CelValue | undefined): Address {
  const text = asString(unwrap("IP", value) ?? value);
  return parseIp(text) ?? fail(`${JSON.stringify(text)} is not an IP address`);
}

/** A CIDR value, or its text. */
function asRange(value: CelValue | undefined): Range {
  const text = asString(unwrap("CIDR", value) ?? value);
  return parseRange(text) ?? fail(`${JSON.stringify(text)} is not a CIDR range`);
}

function rangeValue({ address, length }: Range): CelValue {
  return wrap("CIDR", `${formatAddress(address)}/${length}`);
}

/** The address with all but its first bits cleared. */
function masked(address: Address, length: number): Address {
  return address.map((byte, index) => byte & ~(0xff >> Math.min(8, Math.max(0, length - 8 * index))));
}

function holds({ address, length }: Range, other: Address): boolean {
  return masked(address, length).join() === masked(other, length).join();
}

function isAmong(value: CelValue, ...ranges: string[]): boolean {
  return ranges.some((range) => holds(asRange(range), asIp(value)));
}

const UNSPECIFIED = ["0.0.0.0/32", "::/128"];
const LOOPBACK = ["127.0.0.0/8", "::1/128"];
const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"];
const TO_MANY = ["224.0.0.0/4", "255.255.255.255/32", "ff00::/8"];

function asUrl(value: CelValue): Url {
  return parseUrl(asString(unwrap("URL", value))) ?? fail();
}

function url(value: CelValue): CelValue {
  const [whole, target] = [asString(value), asString(value).replace(/#.*/s, "")];
  return parseUrl(whole) && parseUrl(target) ? wrap("URL", target) : fail(`${JSON.stringify(whole)} is not a URL`);
}

/** The bytes that text with `%` escapes stands for. */
function bytesOf(text: string): Uint8Array {
  const bytes = (piece: string, index: number): number[] =>
    index % 2 === 1 ? [Number.parseInt(piece, 16)] : [...new TextEncoder().encode(piece)];
  return Uint8Array.from(text.split(/%([\da-f]{2})/i).flatMap(bytes));
}

function decoded(text: string): string {
  return new TextDecoder().decode(bytesOf(text));
}

/** The path as it was written if that needs no escapes, and otherwise escaped afresh. */
function escapedPath(path: string): string {
  if (/^[\w.~!$&'()*+,/:;=@[\]%-]*$/.test(path)) return path;
  const escape = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  const isPlain = (byte: number): boolean => /[\w.~$&+,/:;=@-]/.test(String.fromCharCode(byte));
  return Array.from(bytesOf(path), (byte) => (isPlain(byte) ? String.fromCharCode(byte) : escape(byte))).join("");
}

/** The values of each parameter. Go leaves out one that is malformed or has a `;`. */
function query(text: string): Map<string, string[]> {
  const parameters = new Map<string, string[]>();
  for (const parameter of text.replace(/\+/g, " ").split("&")) {
    if (parameter === "" || parameter.includes(";") || !hasWholeEscapes(parameter)) continue;
    const [, name = "", value = ""] = (/^([^=]*)=?(.*)/s.exec(parameter) ?? []).map(decoded);
    const values = parameters.get(name) ?? [];
    values.push(value);
    parameters.set(name, values);
  }
  return parameters;
}

export const network: Functions = {
  ip: (value) => wrap("IP", formatAddress(typeof value === "string" ? asIp(value) : asRange(value).address)),
  isIP: (text) => parseIp(asString(text)) !== undefined,
  "ip.isCanonical": (text) => formatAddress(asIp(text)) === text,
  family: (ip) => (asIp(ip).length === 4 ? 4n : 6n),
  isUnspecified: (ip) => isAmong(ip, ...UNSPECIFIED),
  isLoopback: (ip) => isAmong(ip, ...LOOPBACK),
  isLinkLocalUnicast: (ip) => isAmong(ip, ...LINK_LOCAL),
  isLinkLocalMulticast: (ip) => isAmong(ip, "224.0.0.0/24") || /^ff[\da-f]2:/.test(formatAddress(asIp(ip))),
  isGlobalUnicast: (ip) => !isAmong(ip, ...UNSPECIFIED, ...LOOPBACK, ...LINK_LOCAL, ...TO_MANY),
  string: (value) => unwrap("IP", value) ?? unwrap("CIDR", value) ?? fail(),

  cidr: (text) => rangeValue(asRange(text)),
  isCIDR: (text) => parseRange(asString(text)) !== undefined,
  containsIP: (range, ip) => holds(asRange(range), asIp(ip)),
  containsCIDR: (range, other) =>
    asRange(other).length >= asRange(range).length && holds(asRange(range), asRange(other).address),
  masked(range) {
    const { address, length } = asRange(range);
    return rangeValue({ address: masked(address, length), length });
  },
  prefixLength: (range) => BigInt(asRange(range).length),

  url,
  isURL: (text) => parseUrl(asString(text)) !== undefined,
  getScheme: (value) => asUrl(value).scheme,
  getHost: (value) => decoded(asUrl(value).host),
  getHostname: (value) => decoded(asUrl(value).host).replace(/:\d*$/, "").replace(/^\[(.*)\]$/, "$1"),
  getPort: (value) => /:(\d*)$/.exec(asUrl(value).host)?.[1] ?? "",
  getEscapedPath: (value) => escapedPath(asUrl(value).path),
  getQuery: (value) => query(asUrl(value).query),
};
