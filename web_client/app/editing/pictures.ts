// A picture from the user's files becomes dye or an obstacle.

import type { Client, World } from "../../client/index.ts";
import { openDialog } from "../../common/dialog.ts";
import { element } from "../../common/element.ts";
import { attempt, showToast } from "../notices.ts";
import { freshName, isFlat, isPoured, mayPut } from "./rules.ts";
import { toSilhouette } from "./silhouette.ts";

const USES = {
  fill: { label: "Dye", longSide: 1024, share: 0.8 },
  obstacle: { label: "Obstacle", longSide: 512, share: 0.6 },
};
type Use = keyof typeof USES;

// A command is at most 1 MiB.
const LONGEST_URL = 900_000;
const SHRINKING = 0.8;

function penOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = element("canvas", { width: Math.ceil(width), height: Math.ceil(height) });
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.imageSmoothingQuality = "high";
  return pen;
}

interface Setting {
  world: World;
  use: Use;
  /** The world is shown on its side, and the picture is to look upright there. */
  isTurned: boolean;
}

/** The server stretches an image over the world, so this is the world with the picture in its middle. */
function compose(
  picture: ImageBitmap,
  { world, use, isTurned }: Setting,
  longSide: number,
): HTMLCanvasElement {
  const [across, up] = world.settings.size;
  const pixels = longSide / Math.max(across, up);
  const pen = penOf(across * pixels, up * pixels);
  const { width, height } = pen.canvas;
  const [wide, high] = isTurned ? [height, width] : [width, height];
  const scale = USES[use].share * Math.min(wide / picture.width, high / picture.height);
  const small = penOf(scale * picture.width, scale * picture.height);
  const size = [small.canvas.width, small.canvas.height] as const;
  small.drawImage(picture, 0, 0, ...size);
  if (use === "obstacle") {
    const image = small.getImageData(0, 0, ...size);
    toSilhouette(image);
    small.putImageData(image, 0, 0);
  }
  pen.translate(Math.round(width / 2), Math.round(height / 2));
  if (isTurned) pen.rotate(-Math.PI / 2);
  pen.drawImage(small.canvas, -Math.round(size[0] / 2), -Math.round(size[1] / 2));
  return pen.canvas;
}

function encode(
  picture: ImageBitmap,
  setting: Setting,
): { canvas: HTMLCanvasElement; image: string } {
  for (let side = USES[setting.use].longSide; ; side *= SHRINKING) {
    const canvas = compose(picture, setting, side);
    const image = canvas.toDataURL();
    if (image.length <= LONGEST_URL) return { canvas, image };
  }
}

export interface PictureOptions {
  isTurned(): boolean;
  /** A token that allows one colour allows no picture as dye. */
  hasOneDye: boolean;
}

/** Takes pictures that are dropped on the page, pasted or chosen, and asks what to make of each. */
export class Pictures {
  readonly #chooser = element("input", { type: "file", accept: "image/*", hidden: true });

  constructor(
    private readonly client: Client,
    private readonly options: PictureOptions,
  ) {
    document.body.append(this.#chooser);
    this.#chooser.addEventListener("change", () => {
      void this.#take(this.#chooser.files?.[0]);
      this.#chooser.value = "";
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("paste", (event) => this.#take(event.clipboardData?.files[0]));
    document.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      // A swarm has taken a model already.
      const isTaken = event.defaultPrevented && !file?.type.startsWith("image/");
      event.preventDefault();
      if (!isTaken) void this.#take(file);
    });
  }

  get uses(): Use[] {
    const { world } = this.client;
    if (!world || !isFlat(world)) return [];
    if (world.role !== "admin" && !world.settings.play?.images) return [];
    const takesDye = !isPoured(world) && !this.options.hasOneDye;
    const uses: Use[] = takesDye ? ["fill", "obstacle"] : ["obstacle"];
    return uses.filter((use) => mayPut(world, use));
  }

  choose(): void {
    this.#chooser.click();
  }

  async #take(file?: File): Promise<void> {
    const { world } = this.client;
    if (!file || !world) return;
    if (this.uses.length === 0) return showToast("You cannot add a picture to this world.", "bad");
    // It comes out the way up that its EXIF says.
    const picture = await createImageBitmap(file).catch(() => undefined);
    if (!picture)
      return showToast(`${file.name} is not a picture that this browser can read.`, "bad");
    const isTurned = this.options.isTurned();
    const choices = this.uses.map((use) => {
      const { canvas, image } = encode(picture, { world, use, isTurned });
      canvas.classList.toggle("turned", isTurned);
      const onclick = () => {
        dialog.close();
        attempt(this.#put(use, image));
      };
      return element("button", { type: "button", onclick }, canvas, USES[use].label);
    });
    picture.close();
    const dialog = openDialog(
      "Add the picture as",
      element("div", { className: "pictures" }, ...choices),
    );
  }

  async #put(type: Use, image: string): Promise<void> {
    const { client } = this;
    const name = freshName("picture");
    const { tick } = await client.send({ op: "put", name, object: { type, image } });
    if (type !== "fill") return;
    if (client.world?.paused) showToast("The picture will show when the world goes on.", "good");
    // Once its dye is laid down, it would only use up one of the scene's few images.
    const isThere = () => client.world?.objects.has(name);
    await client.next("summary", (summary) => summary.tick >= tick || !isThere());
    if (isThere() && client.world?.may("remove")) await client.send({ op: "remove", name });
  }
}
