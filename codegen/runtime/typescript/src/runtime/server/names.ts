// Kubernetes' rules for names.

/** Says what is wrong with a name, if anything is. */
export type NameRule = (text: string) => string | undefined;

function isLabel(text: string): boolean {
  return /^(?!-)[a-z\d-]*[a-z\d]$/.test(text);
}

function isSubdomain(text: string): boolean {
  return text.length <= 253 && text.split(".").every(isLabel);
}

function isWord(text: string): boolean {
  return /^(?![-_.])[\w.-]{0,62}[a-z\d]$/i.test(text);
}

export const label: NameRule = (text) =>
  text.length <= 63 && isLabel(text)
    ? undefined
    : "must be at most 63 lowercase letters, digits or '-', and start and end with a letter or digit";

/** A label that starts with a letter. */
export const rfc1035Label: NameRule = (text) =>
  text.length <= 63 && isLabel(text) && /^[a-z]/.test(text)
    ? undefined
    : "must be at most 63 lowercase letters, digits or '-', start with a letter, and not end with '-'";

export const subdomain: NameRule = (text) =>
  isSubdomain(text)
    ? undefined
    : "must be at most 253 lowercase letters, digits, '-' or '.', with a letter or digit at each end of each part";

/** The key of a label or an annotation. */
export const qualified: NameRule = (text) => {
  const slash = text.indexOf("/");
  return (slash < 0 || isSubdomain(text.slice(0, slash))) && isWord(text.slice(slash + 1))
    ? undefined
    : "must be a name such as `tier` or `example.com/tier`, with at most 63 characters after the '/'";
};

export const labelValue: NameRule = (text) =>
  text === "" || isWord(text)
    ? undefined
    : "must be at most 63 letters, digits, '-', '_' or '.', and start and end with a letter or digit";

export const pathSegment: NameRule = (text) =>
  /^\.\.?$|[/%]/.test(text) ? "must not be '.' or '..', or hold '/' or '%'" : undefined;

/** The start of a name, which may end in `-`. As in Go, a letter takes the place of that and the character before. */
export function prefixOf(rule: NameRule): NameRule {
  return (text) => rule(text.replace(/\p{ASCII}-$/u, "a"));
}
