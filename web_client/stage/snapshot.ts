import type { Surface } from "./surface.ts";

function paintPath(context: OffscreenCanvasRenderingContext2D, path: SVGPathElement): void {
  const style = getComputedStyle(path);
  const outline = new Path2D(path.getAttribute("d") ?? "");
  const isColour = (paint: string) => paint !== "none" && !paint.startsWith("url");
  context.fillStyle = style.fill;
  context.strokeStyle = style.stroke;
  context.lineJoin = "round";
  // A computed width may still be a `calc()` of one length.
  context.lineWidth = Number(style.strokeWidth.match(/[\d.]+/)?.[0]);
  context.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
  context.globalAlpha = Number(style.opacity) * Number(style.fillOpacity);
  if (isColour(style.fill)) context.fill(outline, style.fillRule as CanvasFillRule);
  context.globalAlpha = Number(style.opacity);
  if (isColour(style.stroke)) context.stroke(outline);
}

/** A PNG of the picture and the objects drawn on it, the right way up, without captions or wheels. */
export function takeSnapshot(surface: Surface): Promise<Blob> {
  const picture = surface.find("#picture");
  const [width, height] = [picture.clientWidth, picture.clientHeight];
  const sheet = new OffscreenCanvas(width * devicePixelRatio, height * devicePixelRatio);
  const context = sheet.getContext("2d") as OffscreenCanvasRenderingContext2D;
  for (const canvas of picture.querySelectorAll("canvas"))
    context.drawImage(canvas, 0, 0, sheet.width, sheet.height);
  const scaling = new DOMMatrix().scale(sheet.width / width, sheet.height / height);
  for (const path of picture.querySelectorAll<SVGPathElement>("g path:not(.level)")) {
    if (path.getClientRects().length === 0) continue;
    context.setTransform(scaling.multiply(path.getCTM() ?? undefined));
    paintPath(context, path);
  }
  return sheet.convertToBlob();
}
