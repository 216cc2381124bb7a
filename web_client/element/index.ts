// Served as /sluice.js: the client library and, where there is a DOM, the <sluice-view> element.

import { defineView } from "./view.ts";

export * from "../client/index.ts";
export type { SluiceView } from "./view.ts";

if (globalThis.customElements && !customElements.get("sluice-view")) defineView();
