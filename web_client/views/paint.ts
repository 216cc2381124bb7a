/** Returns a function that asks for `draw` to run once before the next paint, however often. */
export function beforeNextPaint(draw: (nowMs: number) => void): () => void {
  let isScheduled = false;
  return () => {
    if (isScheduled) return;
    isScheduled = true;
    requestAnimationFrame((nowMs) => {
      isScheduled = false;
      draw(nowMs);
    });
  };
}
