// URLs as Go's `net/url` reads them, which is not as browsers do.

/** An absolute URL, or an absolute path. */
export interface Url {
  readonly scheme: string;
  /** With its port, and with the brackets of an IPv6 address. */
  readonly host: string;
  /** As it was written. */
  readonly path: string;
  readonly query: string;
}

/** Reads the target of a request, in which `#` has no meaning. */
export function parseUrl(text: string): Url | undefined {
  if (text.startsWith(":") || /(?=\p{ASCII})\p{Cc}/u.test(text)) return undefined;
  const [, scheme = "", rest = "", query = ""] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)\??(.*)/is.exec(text) ?? [];
  const isPath = rest.startsWith("/") || text === "*";
  if (!isPath && scheme === "") return undefined;
  // What follows the scheme in `mailto:someone` is no path.
  const [, authority = "", path = isPath ? rest : ""] = (scheme === "" ? null : /^\/\/([^/]*)(.*)/s.exec(rest)) ?? [];
  const at = authority.lastIndexOf("@");
  const [user, host] = [authority.slice(0, Math.max(at, 0)), authority.slice(at + 1)];
  const fits = /^[\w.:~!$&'()*+,;=%@-]*$/.test(user) && isHost(host) && [user, host, path].every(hasWholeEscapes);
  return fits ? { scheme: scheme.toLowerCase(), host, path, query } : undefined;
}

function isHost(host: string): boolean {
  const port = host.slice(host.startsWith("[") ? host.lastIndexOf("]") + 1 : host.lastIndexOf(":") >>> 0);
  // Only `%` itself and what is not ASCII may be escaped here.
  return /^(?::\d*)?$/.test(port) && /^[\w.~!$&'()*+,;=:[\]<>"%\P{ASCII}-]*$/u.test(host) && !/%(?!25)[0-7]/.test(host);
}

export function hasWholeEscapes(text: string): boolean {
  return !/%(?![\da-f]{2})/i.test(text);
}
