// Compiles the library to WebAssembly, and writes it with its glue to generated/.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const TARGET = "wasm32-unknown-unknown";

/** @param {string} message */
function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

/** @param {string[]} words */
function cargo(...words) {
  if (spawnSync("cargo", words, { stdio: "inherit" }).status !== 0) process.exit(1);
}

const rustc = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
if (rustc.error) fail("The page needs Rust, which https://rustup.rs installs.");
if (!existsSync(rustc.stdout.trim())) {
  fail(`The page needs Rust's target for WebAssembly. Add it with:\n\n  rustup target add ${TARGET}\n`);
}

const folder = process.env.CARGO_TARGET_DIR ?? "target";
const module = join(folder, TARGET, "release", "nowruz_engine.wasm");
cargo(
  "build",
  "--locked",
  "--target-dir",
  folder,
  "--package",
  "nowruz-engine",
  "--release",
  "--target",
  TARGET,
);
cargo("run", "--locked", "--target-dir", folder, "--package", "nowruz-bindgen", "--", module, "generated");
