export interface Throttled {
  (): void;
  /** Forgets a run that is waiting. */
  cancel(): void;
}

/** Returns a function that runs `act` at once, or else when the interval since its last run ends. */
export function atMostEvery(intervalMs: number, act: () => void): Throttled {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isWanted = false;
  const run = () => {
    timer = isWanted ? setTimeout(run, intervalMs) : undefined;
    if (!isWanted) return;
    isWanted = false;
    act();
  };
  const ask = () => {
    isWanted = true;
    if (timer === undefined) run();
  };
  const cancel = () => {
    clearTimeout(timer);
    timer = undefined;
  };
  return Object.assign(ask, { cancel });
}
