// The client library, which /sluice.js exports. It uses no DOM, so it runs in Node too.

export { CellReader } from "./cell-reader.ts";
export type { Cells } from "./cells.ts";
export { Client, type ClientEvents, type ClientOptions, connect, type Status } from "./client.ts";
export { type Op, type Reply, SluiceError, type Subscription } from "./commands.ts";
export type { Film, Flow, Strip } from "./film/strips.ts";
export { decodeFrame } from "./frames.ts";
export type * from "./generated.ts";
export * from "./http.ts";
export type * from "./messages.ts";
export { type ParticleField, type Picture, positionsAt } from "./particles.ts";
export { PictureReader } from "./picture-reader.ts";
export { PoseTrack, poseBetween } from "./poses.ts";
export { triggerProgress } from "./progress.ts";
export type { Reception } from "./reception.ts";
export { type Brush, type Paint, type Sample, Stroke } from "./stroke.ts";
export { type Claims, signToken } from "./tokens.ts";
export { World } from "./world.ts";
