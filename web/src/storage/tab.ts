// What a tab remembers across a reload. Where the browser forbids that, it remembers nothing.

const KEYS = { garden: "nowruz", example: "nowruz-example", view: "nowruz-view" } as const;

export function recall(what: keyof typeof KEYS): string | undefined {
  try {
    return sessionStorage.getItem(KEYS[what]) || undefined;
  } catch {
    return undefined;
  }
}

export function remember(what: keyof typeof KEYS, value: string | undefined) {
  try {
    sessionStorage.setItem(KEYS[what], value ?? "");
  } catch {
    // The gardens are in the list all the same.
  }
}
