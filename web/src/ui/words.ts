import type { Place } from "../engine/protocol";

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function leaves(count: number): string {
  return counted(count, "leaf", "leaves");
}

export function place({ row, col }: Place): string {
  return `row ${row + 1}, column ${col + 1}`;
}

/** The library's messages start with a small letter, and have no full stop. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
