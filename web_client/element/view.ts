import type { Client } from "../client/index.ts";
import type { Stage } from "../stage/index.ts";
import { Mount } from "./mount.ts";

const CONNECTION = ["server", "world", "token"];
const SETTINGS = ["field", "with", "transparent", "click-through", "watch-only", "bare", "cover"];

// The spacer gives it a height, unless the page does.
const STYLE = `
  :host { position: relative; display: block; width: 100%; overflow: clip; }
  :host([hidden]) { display: none; }
  :host([click-through]) { pointer-events: none; }
  .spacer { aspect-ratio: var(--shape, 2); width: 100%; max-height: 90vh; }
  .sluice-stage, .words { position: absolute; inset: 0; }
  .words { display: grid; place-content: center; padding: 1em; text-align: center; }
`;

export interface SluiceView extends HTMLElement {
  /** It is there while the element is in a page. Another `server`, `world` or `token` replaces it. */
  readonly client?: Client;
  /** It is there once its code has loaded. */
  readonly stage?: Stage;
}

/** The class is made here, since Node has no `HTMLElement` to extend. */
export function defineView(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);

  class View extends HTMLElement implements SluiceView {
    static readonly observedAttributes = [...CONNECTION, ...SETTINGS];
    readonly #root = this.attachShadow({ mode: "open" });
    #mount?: Mount;
    #isStale = false;

    get client(): Client | undefined {
      return this.#mount?.client;
    }

    get stage(): Stage | undefined {
      return this.#mount?.stage;
    }

    connectedCallback(): void {
      this.#root.adoptedStyleSheets = [sheet];
      this.disconnectedCallback();
      if (this.isConnected) this.#mount = new Mount(this, this.#root);
    }

    disconnectedCallback(): void {
      const mount = this.#mount;
      this.#mount = undefined;
      this.#isStale = false;
      mount?.close();
    }

    attributeChangedCallback(name: string, before: string | null, value: string | null): void {
      if (!this.#mount || value === before) return;
      if (SETTINGS.includes(name)) {
        this.#mount.readSettings();
        return;
      }
      // A new world and its token make one connection between them.
      this.#isStale = true;
      queueMicrotask(() => {
        if (this.#isStale) this.connectedCallback();
      });
    }
  }

  customElements.define("sluice-view", View);
}
