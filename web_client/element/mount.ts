import { Client, type World } from "../client/index.ts";
import { readClaims } from "../common/link.ts";
import type { Stage, StageSettings } from "../stage/index.ts";

// This script is served from the server's root, wherever a proxy has put that.
const HOME = new URL(".", import.meta.url);

function readServer(element: HTMLElement): URL | undefined {
  try {
    const url = new URL(element.getAttribute("server") || HOME, document.baseURI);
    return /^https?:$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** One stay of a <sluice-view> in a page, connected to one world. */
export class Mount {
  readonly client?: Client;
  stage?: Stage;
  readonly #ending = new AbortController();
  readonly #spacer = Object.assign(document.createElement("div"), { className: "spacer" });

  constructor(
    private readonly element: HTMLElement,
    private readonly root: ShadowRoot,
  ) {
    root.append(this.#spacer);
    const [url, world] = [readServer(element), element.getAttribute("world")];
    if (!url) {
      this.#say("The server attribute of this view is not an http or https address.");
    } else if (!world) {
      this.#say("This view needs a world attribute.");
    } else {
      this.client = new Client({ url, world, token: this.#token });
      this.#listen(this.client);
      void this.#show(this.client);
    }
  }

  readSettings(): void {
    this.stage?.set(this.#settings);
  }

  close(): void {
    this.#ending.abort();
    this.client?.close();
    this.root.replaceChildren();
  }

  get #token(): string | undefined {
    return this.element.getAttribute("token") || undefined;
  }

  get #settings(): StageSettings {
    const { element } = this;
    const onlyDye = readClaims(this.#token).dye;
    return {
      field: element.getAttribute("field") ?? undefined,
      switches: element.getAttribute("with")?.split(/[\s,]+/),
      transparent: element.hasAttribute("transparent"),
      clickThrough: element.hasAttribute("click-through"),
      watchOnly: element.hasAttribute("watch-only"),
      bare: element.hasAttribute("bare"),
      cover: element.hasAttribute("cover"),
      dip: onlyDye && (() => () => onlyDye),
    };
  }

  #listen(client: Client): void {
    const { signal } = this.#ending;
    client.on("status", (status) => this.#dispatch("status", status), signal);
    client.on("service", (service) => this.#dispatch("service", service), signal);
    client.on("failure", (error) => this.#dispatch("failure", error), signal);
    client.on("event", (event) => event.trigger && this.#dispatch("trigger", event), signal);
    client.on("world", (world) => this.#takeShape(world), signal);
  }

  async #show(client: Client): Promise<void> {
    const { signal } = this.#ending;
    const module = await import("../stage/index.ts").catch(() => undefined);
    if (signal.aborted) return;
    if (!module) {
      this.#say("The viewer did not load. Reload the page to try again.");
      return;
    }
    this.stage = new module.Stage(this.root, client, { ...this.#settings, signal });
    const stop = this.stage.on("paint", () => {
      stop();
      this.#dispatch("ready");
    });
  }

  #takeShape({ settings: { size } }: World): void {
    this.#spacer.style.setProperty(
      "--shape",
      size.length === 2 ? `${size[0]} / ${size[1]}` : "1.6",
    );
  }

  #say(textContent: string): void {
    const words = { className: "words", role: "alert", textContent };
    this.root.append(Object.assign(document.createElement("div"), words));
  }

  #dispatch(name: string, detail?: unknown): void {
    const init = { detail, bubbles: true, composed: true };
    this.element.dispatchEvent(new CustomEvent(`sluice-${name}`, init));
  }
}
