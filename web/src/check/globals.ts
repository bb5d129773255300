// Fresh globals for a solution in JavaScript. A worker cannot make a second realm, so its own is
// put back as it was after each case.

/** What Node has too, of all that a worker adds to the language. */
const KEPT = new Set([
  ...["performance", "structuredClone", "queueMicrotask", "atob", "btoa"],
  ...["setTimeout", "clearTimeout", "setInterval", "clearInterval"],
]);

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } =
  Reflect;

/** Replaces the worker's globals by `added`, and gives the function that undoes later changes. */
export function prepareGlobals(added: object): () => void {
  // An undeclared `location` or `close` must be the solution's own variable, as it is on the site.
  for (let owner: object | null = globalThis; owner; owner = getPrototypeOf(owner)) {
    for (const name of Object.keys(owner)) if (!KEPT.has(name)) deleteProperty(owner, name);
  }
  Object.assign(globalThis, added);

  const classes = [Object, Array, String, Number, Boolean, Function, Set, Map];
  const prototypes = classes.map(({ prototype }) => prototype as object);
  const owners = new Set<object>([globalThis, Math, JSON, ...classes, ...prototypes]);

  // A property that was defined for good could not be taken away again.
  Object.defineProperty = (owner, name, descriptor) => {
    const loose = owners.has(owner as object) ? { ...descriptor, configurable: true } : descriptor;
    return defineStrictly(owner, name, loose);
  };
  Object.defineProperties = (owner, descriptors) => {
    for (const name of ownKeys(descriptors))
      Object.defineProperty(owner, name, descriptors[name as string] ?? {});
    return owner;
  };

  const snapshots = [...owners].map((owner) => {
    const entries = ownKeys(owner).map(
      (name) => [name, getOwnPropertyDescriptor(owner, name) ?? {}] as const,
    );
    return { owner, entries, names: new Set(ownKeys(owner)) };
  });
  return () => {
    for (const { owner, entries, names } of snapshots) {
      for (const [name, before] of entries) {
        const changed =
          "value" in before && !is((owner as Record<PropertyKey, unknown>)[name], before.value);
        if (changed) defineProperty(owner, name, before);
      }
      for (const name of ownKeys(owner)) if (!names.has(name)) deleteProperty(owner, name);
    }
  };
}

const { defineProperty: defineStrictly, is } = Object;
