// Runs each peer's generator, and bundles every contender in the same way.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { buildSync } from "esbuild";

export const HERE = fileURLToPath(new URL("..", import.meta.url));
const MODULES = join(HERE, "node_modules");
const WORK = join(HERE, "../../target/bench/typescript");

/** The source of a module that exports `decode` and `encode`, by contender. */
export type Entries = Record<string, string>;

/** A file or a folder of protos, and its place on the include path. */
export type Source = readonly [from: string, to: string];

function run(tool: string, cwd: string, ...words: string[]): void {
  execFileSync(join(MODULES, ".bin", tool), words, { cwd, stdio: ["ignore", "ignore", "inherit"] });
}

/** The peers' codecs for one message. */
export function peers(name: string, sources: readonly Source[], file: string, message: string): Entries {
  const work = join(WORK, name);
  rmSync(work, { recursive: true, force: true });
  mkdirSync(join(work, "proto"), { recursive: true });
  for (const [from, to] of sources) cpSync(from, join(work, "proto", to), { recursive: true });

  const protobufOnly = ["outputJsonMethods=false", "outputPartialMethods=false", "outputServices=false"];
  const plugins = [
    { local: join(MODULES, ".bin/protoc-gen-ts_proto"), out: "ts-proto", opt: protobufOnly, strategy: "all" },
    { local: join(MODULES, ".bin/protoc-gen-es"), out: "protobuf-es", strategy: "all" },
  ];
  const template = JSON.stringify({ version: "v2", plugins });
  run("buf", work, "generate", "proto", "--path", `proto/${file}`, "--include-imports", "--template", template);
  const lean = ["create", "verify", "convert", "delimited", "typeurl", "comments", "beautify"].map(
    (part) => `--no-${part}`,
  );
  run("pbjs", work, "-t", "static-module", "-w", "es6", ...lean, "-p", "proto", "-o", "protobufjs.js", file);

  const path = (...parts: string[]) => JSON.stringify(join(work, ...parts));
  const stem = file.replace(/\.proto$/, "");
  const short = message.slice(message.lastIndexOf(".") + 1);
  return {
    "ts-proto": `import { ${short} as type } from ${path("ts-proto", `${stem}.ts`)};
      export const decode = (bytes) => type.decode(bytes), encode = (value) => type.encode(value).finish();`,
    protobufjs: `import root from ${path("protobufjs.js")};
      const type = root.${message};
      export const decode = (bytes) => type.decode(bytes), encode = (value) => type.encode(value).finish();`,
    "protobuf-es": `import { fromBinary, toBinary } from "@bufbuild/protobuf";
      import { ${short}Schema as type } from ${path("protobuf-es", `${stem}_pb.js`)};
      export const decode = (bytes) => fromBinary(type, bytes), encode = (value) => toBinary(type, value);`,
  };
}

/** The file of a generated package that declares a function, as a string literal. */
export function moduleWith(root: string, name: string): string {
  const files = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" }).map((file) =>
    join(root, "src", file),
  );
  const found = files.find((file) => file.endsWith(".ts") && readFileSync(file, "utf8").includes(`function ${name}(`));
  if (found === undefined) throw new Error(`${root} has no function ${name}`);
  return JSON.stringify(found);
}

export function bundle(contents: string, minify: boolean): Uint8Array {
  const stdin = { contents, resolveDir: HERE };
  const { outputFiles } = buildSync({
    stdin,
    minify,
    bundle: true,
    format: "esm",
    write: false,
    nodePaths: [MODULES],
    logLevel: "error",
  });
  return outputFiles[0]!.contents;
}

export async function load<T>(name: string, contents: string): Promise<T> {
  const path = join(WORK, `${name}.mjs`);
  mkdirSync(WORK, { recursive: true });
  writeFileSync(path, bundle(contents, false));
  return (await import(pathToFileURL(path).href)) as T;
}
