import { type GalleryScene, type Listing, request } from "../client/index.ts";
import { openDialog } from "../common/dialog.ts";
import { element } from "../common/element.ts";
import { openInvitation } from "../common/invitation.ts";
import { type Link, linkTo } from "../common/link.ts";
import { playerName } from "../common/names.ts";
import { Thumbnail } from "./thumbnail.ts";

const MOST_NAMED = 3;

function describeCompany({ available, viewers, players }: Listing): string {
  if (available === false) return "Back in a moment";
  if (viewers === 0) return "Nobody here";
  const named = players.slice(0, MOST_NAMED).map(playerName).join(", ");
  return `${viewers} here: ${named}${players.length > MOST_NAMED ? "…" : ""}`;
}

function confirmDeletion(link: Link, name: string, done: () => void): void {
  const warning = element(
    "p",
    {},
    "Its fluid, its history and its saves go for good, and anyone in it is sent out.",
  );
  const confirm = element("button", { type: "button", className: "danger" }, "Delete it");
  const note = element("p", { className: "note", role: "alert" });
  const dialog = openDialog(`Delete ${name}?`, warning, confirm, note);
  confirm.addEventListener("click", async () => {
    try {
      await request(link, `v1/worlds/${name}`, { method: "DELETE" });
      dialog.close();
      done();
    } catch (error) {
      note.textContent = (error as Error).message;
    }
  });
}

/** One world in the lobby. */
export class Card {
  readonly item: HTMLLIElement;
  readonly #thumbnail: Thumbnail;
  readonly #kind = element("span", { className: "kind" });
  readonly #about = element("p", { className: "note" });
  readonly #company = element("p", { className: "company" });
  readonly #invite: HTMLButtonElement;
  readonly #delete: HTMLButtonElement;

  constructor(
    link: Link,
    name: string,
    private readonly mayDelete: boolean,
    refresh: () => void,
  ) {
    this.#thumbnail = new Thumbnail(link, name);
    this.#invite = element("button", { type: "button", ariaLabel: `Invite to ${name}` }, "Invite");
    this.#invite.addEventListener("click", () => openInvitation(link, name));
    this.#delete = element("button", { type: "button", ariaLabel: `Delete ${name}` }, "Delete");
    this.#delete.addEventListener("click", () => confirmDeletion(link, name, refresh));
    const dashboard = element(
      "a",
      { href: linkTo(link, name, "/dashboard"), ariaLabel: `Dashboard of ${name}` },
      "Dashboard",
    );
    const title = element("h2", {}, element("a", { href: linkTo(link, name) }, name), this.#kind);
    const actions = element(
      "div",
      { className: "actions" },
      this.#company,
      dashboard,
      this.#invite,
      this.#delete,
    );
    this.item = element(
      "li",
      { className: "card" },
      this.#thumbnail.image,
      title,
      this.#about,
      actions,
    );
  }

  /** `scene` is the gallery's, for one of its own worlds. */
  show(world: Listing, scene?: GalleryScene): void {
    const isAvailable = world.available !== false;
    if (isAvailable) this.#thumbnail.show(world);
    this.item.classList.toggle("unavailable", !isAvailable);
    this.#kind.textContent = world.paused ? `${world.kind}, paused` : world.kind;
    this.#about.textContent = scene?.about ?? "";
    this.#company.textContent = describeCompany(world);
    this.#company.title = world.players.map(playerName).join("\n");
    this.item.classList.toggle("busy", world.viewers > 0);
    this.#invite.hidden = !world.may_invite;
    this.#delete.hidden = !this.mayDelete || !isAvailable || world.built_in;
  }

  remove(): void {
    this.#thumbnail.close();
    this.item.remove();
  }
}
