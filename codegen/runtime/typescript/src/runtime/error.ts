/** Member names and list indexes in JSON, or field numbers in protobuf, outermost first. */
export type Path = readonly (string | number)[];

/** Data that a codec refuses to read or to write. */
export class DataError extends Error {
  override readonly name = "DataError";
  /** What is wrong, without the place. */
  readonly reason: string;
  readonly path: Path;

  constructor(reason: string, path: Path = [], place = "") {
    super(place === "" ? reason : `${place}: ${reason}`);
    this.reason = reason;
    this.path = path;
  }
}
