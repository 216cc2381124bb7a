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

/** Returns a function that runs `draw` at once, or else when the interval since its last run ends. */
export function atMostEvery(intervalMs: number, draw: () => void): () => void {
  let isResting = false;
  let isWanted = false;
  const run = () => {
    isResting = isWanted;
    if (!isWanted) return;
    isWanted = false;
    setTimeout(run, intervalMs);
    draw();
  };
  return () => {
    isWanted = true;
    if (!isResting) run();
  };
}
