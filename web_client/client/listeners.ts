type Listener<T> = (value: T) => void;

/** Typed events. Node 18 has no `CustomEvent`, so this is not an `EventTarget`. */
export class Listeners<Events> {
  readonly #listeners: { [Name in keyof Events]?: Set<Listener<Events[Name]>> } = {};
  readonly #waits = new Set<(error: Error) => void>();
  #ending?: Error;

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

  /** Waits for the next one that passes the test, and fails once no more can come. */
  next<Name extends keyof Events>(
    name: Name,
    test: (value: Events[Name]) => boolean = () => true,
  ): Promise<Events[Name]> {
    const awaited = new Promise<Events[Name]>((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      this.#waits.add(reject);
      const stop = this.on(name, (value) => {
        if (!test(value)) return;
        stop();
        this.#waits.delete(reject);
        resolve(value);
      });
    });
    // A wait that its caller has abandoned must not end the process.
    awaited.catch(() => {});
    return awaited;
  }

  /** Fails every `next` that waits, and each later one. */
  protected endWaits(error: Error): void {
    this.#ending ??= error;
    for (const reject of this.#waits) reject(this.#ending);
    this.#waits.clear();
  }

  protected isHeard(name: keyof Events): boolean {
    return (this.#listeners[name]?.size ?? 0) > 0;
  }

  protected emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of [...(this.#listeners[name] ?? [])]) listener(value);
  }
}
