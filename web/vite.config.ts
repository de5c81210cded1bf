import { defineConfig, type Plugin } from "vite";

const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; img-src 'self' blob: data:";

/** Makes the browser itself refuse anything from elsewhere. The development server could not work under it. */
const contentPolicy: Plugin = {
  name: "content-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

export default defineConfig({
  base: "./",
  plugins: [contentPolicy],
  build: { license: { fileName: "notices-js.md" } },
  server: { watch: { ignored: ["**/target/**"] } },
});
