// The bundler loads a shader as its text.
declare module "*.glsl" {
  const source: string;
  export default source;
}
