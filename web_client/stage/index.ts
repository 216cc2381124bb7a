// The picture of a world as a component, served as /stage.js.

export type { Choice, Offer } from "./choice.ts";
export type { ColourKey, Legend } from "./legend.ts";
export type { Gesture } from "./pointers.ts";
export type { Reading } from "./sampler.ts";
export {
  Stage,
  type StageEvents,
  type StageOptions,
  type StageSettings,
} from "./stage.ts";
export type { AddedTool, Controls, Picker, Tool, ToolPress } from "./toolbox.ts";
