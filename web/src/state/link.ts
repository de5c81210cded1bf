// A garden in a link. Version 1 is `#garden1=`, and the garden's file with gzip in base64url. gzip's checksum shows damage.

export const MOST_LINKED_SIDE = 64;

/** Far more than such a garden needs. It limits what a link can unpack to. */
const MOST_CHARACTERS = 8000;

export function isLink(hash: string): boolean {
  return /^#garden\d/.test(hash);
}

export async function hashOf(file: Uint8Array): Promise<string> {
  const base64 = btoa(String.fromCharCode(...(await piped(file, new CompressionStream("gzip")))));
  return `#garden1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The garden's file. */
export async function fileIn(hash: string): Promise<Uint8Array> {
  const [, version, data = ""] = /^#garden(\d+)=(.*)$/.exec(hash) ?? [];
  if (Number(version) > 1) throw new Error("it was made by a newer version of this page");
  try {
    const binary = atob(data.slice(0, MOST_CHARACTERS).replaceAll("-", "+").replaceAll("_", "/"));
    return await piped(
      Uint8Array.from(binary, (byte) => byte.charCodeAt(0)),
      new DecompressionStream("gzip"),
    );
  } catch (cause) {
    throw new Error("it is damaged, or was cut short", { cause });
  }
}

async function piped(bytes: Uint8Array, stream: CompressionStream | DecompressionStream) {
  return new Uint8Array(
    await new Response(new Blob([bytes.slice()]).stream().pipeThrough(stream)).arrayBuffer(),
  );
}
