// Small worlds for pages to show, and what their colours look like.

import type { Color } from "../../web_client/client/index.ts";
import { POND, type Server } from "../server/support/server.ts";

/** Where the flow dies at once, so that dye stays where it is put. */
export const STILL = { ...POND, cells: [64, 32], params: { velocity_decay: 1000 } };

/** A stroke pushes at its pointer's speed, which in a test is the machine's. This holds that down. */
export const GENTLE = { max_speed: 0.01 };

export function linkTo(server: Server, world: string, token = server.token("play")): string {
  return `${server.url}/w/${world}#token=${token}`;
}

export const isDark = (color: Color) => Math.max(...color) < 12;
export const isBright = (color: Color) => Math.max(...color) > 100;
export const isRed = ([r, g, b]: Color) => r > 100 && r > 1.4 * Math.max(g, b);
export const isGreen = ([r, g, b]: Color) => isRed([g, r, b]);
export const isBlue = ([r, g, b]: Color) => isRed([b, r, g]);
