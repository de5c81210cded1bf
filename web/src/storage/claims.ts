// Which tab may save a garden. A tab that has changed one claims it for as long as it has it open.

const releases = new Map<string, () => void>();

/** False if another tab has it. A page without HTTPS has no locks, and there only revisions keep tabs apart. */
export function claim(id: string): Promise<boolean> {
  if (releases.has(id) || !("locks" in navigator)) return Promise.resolve(true);
  return new Promise((answer) => {
    const hold = (lock: Lock | null) => {
      answer(lock !== null || releases.has(id));
      return lock && new Promise<void>((release) => releases.set(id, release));
    };
    navigator.locks.request(`nowruz:${id}`, { ifAvailable: true }, hold).catch(() => answer(true));
  });
}

export function releaseAllBut(id: string) {
  for (const [other, release] of releases) if (other !== id && releases.delete(other)) release();
}
