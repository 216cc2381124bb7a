import script from "film-worker.txt";
import { decoderModule } from "../decoder-module.ts";
import {
  type JobName,
  Jobs,
  type Order,
  type Outcome,
  perform,
  pixelBuffers,
  type Report,
} from "./jobs.ts";

let scriptUrl: string | undefined;

// A page may not start a worker from another origin's file, but it may from a blob.
function createWorker(): Worker {
  scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Worker(scriptUrl, { name: "sluice decoder" });
}

/** How many threads are worth giving one picture. */
export function usefulThreads(): number {
  return typeof Worker === "undefined" ? 1 : (globalThis.navigator?.hardwareConcurrency ?? 1);
}

/**
 * A projector in a worker. Where there is none to be had, as in Node or under a page's policy, it is
 * in the caller's thread. Give it one job at a time.
 */
export class Thread {
  readonly #started = this.#start();
  #worker?: Worker;
  #local?: Jobs;
  #settle?: (report: Report) => void;
  #isEnded = false;

  async run<Name extends JobName>(
    name: Name,
    ...values: Parameters<Jobs[Name]>
  ): Promise<Outcome<Name>> {
    await this.#started;
    return (await this.#give({ name, values })) as Outcome<Name>;
  }

  /** A job that is under way fails. */
  end(): void {
    this.#isEnded = true;
    this.#worker?.terminate();
    this.#settle?.({ error: "the decoder was ended" });
  }

  async #start(): Promise<void> {
    const order: Order = { name: "start", values: [await decoderModule()] };
    if (this.#isEnded) return;
    try {
      this.#worker = createWorker();
      this.#worker.onmessage = ({ data }) => this.#settle?.(data);
      this.#worker.onerror = () => this.#settle?.({ error: "a decoder's worker failed" });
      await this.#give(order);
    } catch {
      this.#worker?.terminate();
      this.#local = new Jobs();
      await perform(this.#local, order);
    }
  }

  async #give(order: Order): Promise<unknown> {
    if (this.#isEnded) throw new Error("the decoder was ended");
    if (this.#local) return perform(this.#local, order);
    const report = await new Promise<Report>((settle) => {
      this.#settle = settle;
      this.#worker?.postMessage(order, pixelBuffers(order));
    });
    if ("error" in report) throw new Error(report.error);
    return report.outcome;
  }
}
