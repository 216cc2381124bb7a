/** Returns a function that asks for `draw` to run once before the next paint, however often. */
export function beforeNextPaint(draw: () => void): () => void {
  let isScheduled = false;
  return () => {
    if (isScheduled) return;
    isScheduled = true;
    requestAnimationFrame(() => {
      isScheduled = false;
      draw();
    });
  };
}
