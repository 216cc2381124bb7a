// The build compiles protocol/codec to this module, and the bundler loads it as base64.
declare module "decoder.wasm" {
  const base64: string;
  export default base64;
}
