import { request, routeUrl, type Server, type WorldListing } from "../client/index.ts";
import { element } from "../common/element.ts";

export function posterUrl(server: Server, scene: string): string {
  return routeUrl(server, `poster-${scene}.webp`).href;
}

/** A world's picture. It is fetched only while it is on the screen, and only when the world has moved. */
export class Thumbnail {
  readonly image = element("img", { alt: "", width: 400, height: 225 });
  readonly #watcher = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
    this.#fetch();
  });
  #isOnScreen = false;
  #isFetching = false;
  #wanted = "";
  #shown = "";

  constructor(
    private readonly server: Server,
    private readonly world: string,
  ) {
    this.#watcher.observe(this.image);
  }

  /** A gallery world that has never run has nothing in it yet, so its poster stands in. */
  show({ built_in, epoch, tick }: WorldListing): void {
    const hasPoster = built_in && tick === 0;
    this.#wanted = hasPoster ? "" : `${epoch} ${tick}`;
    if (hasPoster) this.#display(posterUrl(this.server, this.world), "");
    else this.#fetch();
  }

  close(): void {
    this.#watcher.disconnect();
    URL.revokeObjectURL(this.image.src);
  }

  #display(url: string, moment: string): void {
    if (url === this.image.src) return;
    URL.revokeObjectURL(this.image.src);
    this.image.src = url;
    this.#shown = moment;
  }

  // An image's own request cannot carry the token, but for in its address.
  async #fetch(): Promise<void> {
    const moment = this.#wanted;
    if (!moment || moment === this.#shown || !this.#isOnScreen || this.#isFetching) return;
    this.#isFetching = true;
    try {
      const response = await request(this.server, `v1/worlds/${this.world}/thumbnail.png`);
      this.#display(URL.createObjectURL(await response.blob()), moment);
    } catch {
      // The last picture stays, and the next listing brings another try.
    }
    this.#isFetching = false;
  }
}
