type Listener<T> = (value: T) => void;

/** Typed events. Node 18 has no `CustomEvent`, so this is not an `EventTarget`. */
export class Listeners<Events> {
  readonly #listeners: { [Name in keyof Events]?: Set<Listener<Events[Name]>> } = {};

  /** Returns a function that stops listening, as the abort of `signal` does too. */
  on<Name extends keyof Events>(
    name: Name,
    listener: Listener<Events[Name]>,
    signal?: AbortSignal,
  ): () => void {
    const listeners = this.#listeners[name] ?? new Set();
    const stop = () => void listeners.delete(listener);
    if (!signal?.aborted) this.#listeners[name] = listeners.add(listener);
    signal?.addEventListener("abort", stop);
    return stop;
  }

  /** Waits for the next one that passes the test. */
  next<Name extends keyof Events>(
    name: Name,
    test: (value: Events[Name]) => boolean = () => true,
  ): Promise<Events[Name]> {
    return new Promise((resolve) => {
      const stop = this.on(name, (value) => {
        if (!test(value)) return;
        stop();
        resolve(value);
      });
    });
  }

  protected isHeard(name: keyof Events): boolean {
    return (this.#listeners[name]?.size ?? 0) > 0;
  }

  protected emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of [...(this.#listeners[name] ?? [])]) listener(value);
  }
}
