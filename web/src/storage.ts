// The browser's storage, which may be full or switched off.

const PREFIX = "lockfit.";

class Store {
  constructor(readonly area: "localStorage" | "sessionStorage") {}

  #attempt<Result>(action: (storage: Storage) => Result): Result | undefined {
    try {
      return action(window[this.area]);
    } catch {
      return undefined;
    }
  }

  get(name: string): string | undefined {
    return this.#attempt((storage) => storage.getItem(PREFIX + name)) ?? undefined;
  }

  getJson<Value>(name: string): Value | undefined {
    return this.#attempt(() => JSON.parse(this.get(name) ?? "") as Value);
  }

  /** Tells whether it was stored. */
  set(name: string, value: string): boolean {
    this.#attempt((storage) => storage.setItem(PREFIX + name, value));
    return this.get(name) === value;
  }

  remove(name: string) {
    this.#attempt((storage) => storage.removeItem(PREFIX + name));
  }

  names(start: string): string[] {
    const keys = this.#attempt(Object.keys) ?? [];
    return keys
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  }
}

/** Lasts, and is the same for every tab. */
export const browserStore = new Store("localStorage");
/** Outlasts a reload, and no other tab can change it. */
export const tabStore = new Store("sessionStorage");
