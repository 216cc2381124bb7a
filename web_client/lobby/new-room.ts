// A dialog that makes a world from a gallery scene or from a scene's file, and goes there.

import { type GalleryScene, request } from "../client/index.ts";
import { openDialog } from "../common/dialog.ts";
import { dropDown, element } from "../common/element.ts";
import { type Link, linkTo } from "../common/link.ts";
import { posterUrl } from "./thumbnail.ts";

const FIRST_SCENE = "sandbox";
const LIFETIMES = {
  "For good": "",
  "For an hour": "3600",
  "For a day": "86400",
  "For a week": "604800",
};
const NAME_PATTERN = "[A-Za-z0-9_\\-]{1,64}";

function freeName(stem: string, taken: string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  return name;
}

function createChoice(link: Link, { name, about }: GalleryScene): HTMLLabelElement {
  return element(
    "label",
    { title: about },
    element("input", { type: "radio", name: "scene", value: name, checked: name === FIRST_SCENE }),
    element("img", { src: posterUrl(link, name), alt: "", width: 400, height: 225 }),
    name,
  );
}

export function openNewRoom(link: Link, gallery: GalleryScene[], taken: string[]): void {
  const scenes = element(
    "div",
    { className: "scenes", role: "radiogroup", ariaLabel: "Scene" },
    ...gallery.map((scene) => createChoice(link, scene)),
  );
  const file = element("input", { type: "file", accept: ".yaml,.yml,.json" });
  const name = element("input", {
    required: true,
    pattern: NAME_PATTERN,
    title: "Up to 64 letters, digits, _ or -",
  });
  const [lifetimeField, lifetime] = dropDown("Keep it", LIFETIMES);
  const submit = element("button", { className: "primary" }, "Create");
  const note = element("p", { className: "note", role: "alert" });
  const field = (label: string, input: HTMLInputElement) =>
    element("label", { className: "field" }, element("span", {}, label), input);
  const form = element(
    "form",
    {},
    scenes,
    field("Or a scene of your own", file),
    element("div", { className: "row" }, field("Name", name), lifetimeField, submit),
    note,
  );
  const chosen = () => scenes.querySelector<HTMLInputElement>(":checked");

  // As a default, it gives way to whatever the user has typed.
  const suggest = (stem: string) => {
    name.defaultValue = freeName(stem, taken);
  };
  scenes.addEventListener("change", () => {
    file.value = "";
    suggest(chosen()?.value ?? FIRST_SCENE);
  });
  file.addEventListener("change", () => {
    const picked = file.files?.[0];
    const scene = chosen();
    if (picked && scene) scene.checked = false;
    if (picked)
      suggest(
        picked.name
          .replace(/\.[^.]*$/, "")
          .replace(/[^\w-]+/g, "-")
          .slice(0, 60),
      );
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = file.files?.[0];
    const query = new URLSearchParams(body ? {} : { scene: chosen()?.value ?? FIRST_SCENE });
    if (lifetime.value) query.set("ttl", lifetime.value);
    submit.disabled = true;
    try {
      await request(link, `v1/worlds/${name.value}?${query}`, { method: "PUT", body });
      dialog.close();
      location.href = linkTo(link, name.value);
    } catch (error) {
      note.textContent = (error as Error).message;
      submit.disabled = false;
    }
  });
  suggest(FIRST_SCENE);
  const dialog = openDialog("New room", form);
  dialog.id = "new-room";
}
