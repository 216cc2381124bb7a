import { readDataUrl } from "./data-url.ts";
import { type Pixels, traceMask } from "./mask.ts";
import type { Vec2 } from "./vectors.ts";

const LONGEST_SIDE = 2048;
// A path with more corners than this is slow to draw, so a noisy image is traced at a smaller size.
const MAX_CORNERS = 50_000;

function decode(dataUrl: string): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([readDataUrl(dataUrl)]), { colorSpaceConversion: "none" });
}

function readPixels(image: ImageBitmap, longestSide: number): Pixels {
  const canvas = document.createElement("canvas");
  canvas.width = Math.min(image.width, longestSide);
  canvas.height = Math.min(image.height, longestSide);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no canvas to read an image with");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

/** The loops around what is inside a PNG, as `traceMask` gives them. */
export async function outlineImage(dataUrl: string, invert: boolean): Promise<Vec2[][]> {
  const image = await decode(dataUrl);
  try {
    for (let side = LONGEST_SIDE; ; side /= 2) {
      const loops = traceMask(readPixels(image, side), invert);
      if (loops.reduce((sum, loop) => sum + loop.length, 0) <= MAX_CORNERS) return loops;
    }
  } finally {
    image.close();
  }
}
