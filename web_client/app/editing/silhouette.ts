// Finds the subject of a picture.

const LEVELS = 256;
const HALF = 128;

/** The level that best parts dark from light, by Otsu's method (1979). */
function partingLevel(levels: Uint8Array): number {
  const counts = new Array<number>(LEVELS).fill(0);
  for (const level of levels) counts[level] = (counts[level] ?? 0) + 1;
  const total = counts.reduce((sum, count, level) => sum + count * level, 0);
  let [dark, darkSum, best, widest] = [0, 0, 0, 0];
  for (const [level, count] of counts.entries()) {
    dark += count;
    darkSum += count * level;
    const light = levels.length - dark;
    const variance = dark * light * (darkSum / dark - (total - darkSum) / light) ** 2;
    if (variance > widest) [best, widest] = [level, variance];
  }
  return best;
}

/**
 * Makes the subject white and the rest clear. The subject is what is opaque, if the picture is cut
 * out; or else the dark or the light, whichever has less of the picture's edge.
 */
export function toSilhouette({ data, width, height }: ImageData): void {
  const channel = (pixel: number, offset: number) => data[4 * pixel + offset] as number;
  const each = (read: (pixel: number) => number) =>
    Uint8Array.from({ length: width * height }, (_, pixel) => read(pixel));
  const edge = [...each(() => 0).keys()].filter(
    (pixel) => pixel < width || pixel >= width * (height - 1) || (pixel + 1) % width < 2,
  );
  const hasEdge = (is: (pixel: number) => boolean) => edge.filter(is).length > edge.length / 2;

  const lumas = each(
    (pixel) => 0.299 * channel(pixel, 0) + 0.587 * channel(pixel, 1) + 0.114 * channel(pixel, 2),
  );
  const parting = partingLevel(lumas);
  const isLight = (pixel: number) => (lumas[pixel] as number) > parting;
  const isClear = (pixel: number) => channel(pixel, 3) < HALF;
  const [isCutOut, isGroundLight] = [hasEdge(isClear), hasEdge(isLight)];
  const inside = each((pixel) =>
    Number(!isClear(pixel) && (isCutOut || isLight(pixel) !== isGroundLight)),
  );
  for (const [pixel, isInside] of inside.entries())
    data.fill(255 * isInside, 4 * pixel, 4 * pixel + 4);
}
