// The build compiles protocol/codec to this module, and the bundler loads it as base64.
declare module "decoder.wasm" {
  const base64: string;
  export default base64;
}

// It bundles film/worker.ts to this script, which the bundler loads as text.
declare module "film-worker.txt" {
  const script: string;
  export default script;
}

// And stage/styles to this style sheet.
declare module "stage-style.txt" {
  const css: string;
  export default css;
}
