// What a thread that decodes can be asked to do.

import { type Head, Projector } from "./projector.ts";
import type { Flow, Range, Strip } from "./strips.ts";

export interface Opening {
  head: Head;
  flow: Flow;
  /** The whole picture, if it is a single band. */
  strip?: Strip;
}

export class Jobs {
  #projector!: Projector;

  /** It comes first. */
  async start(module: WebAssembly.Module): Promise<void> {
    this.#projector = await Projector.create(module);
  }

  /** The first of a picture's threads begins each frame with this. */
  open(data: Uint8Array): Opening {
    const head = this.#projector.readHead(data);
    const strip = head.bands.length === 1 ? this.readBands({ first: 0, end: 1 }, []) : undefined;
    return { head, flow: this.#projector.copyFlow(), strip };
  }

  /** The others begin it with this. */
  follow(data: Uint8Array): void {
    this.#projector.readHead(data);
  }

  readBands(bands: Range, borrowed: Strip[]): Strip {
    return this.#projector.readBands(bands, borrowed);
  }
}

export type JobName = keyof Jobs;
export type Outcome<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

/** What a worker is sent, and what it answers. */
export type Order = { name: JobName; values: unknown[] };
export type Report = { outcome: unknown } | { error: string };

export async function perform(jobs: Jobs, { name, values }: Order): Promise<unknown> {
  return Reflect.apply(jobs[name], jobs, values);
}

/** The pixels in a message, which are handed over and not copied. A frame's bytes are left out. */
export function pixelBuffers(message: unknown): ArrayBuffer[] {
  if (message instanceof Int16Array || message instanceof Float32Array)
    return [message.buffer as ArrayBuffer];
  if (!message || typeof message !== "object" || ArrayBuffer.isView(message)) return [];
  return Object.values(message).flatMap(pixelBuffers);
}
