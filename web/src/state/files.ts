// From the user's files to bytes that the library reads, and from bytes to a download.

/** The library refuses a longer file too, but only once it is read. */
const MOST_BYTES = 65 << 20;

/** As many as the library takes in a PNG. */
const MOST_PIXELS = 1 << 26;

/** The time that a browser gets to begin a download. */
const DOWNLOAD_MS = 60_000;

export const FOR_WORKBOOK = "copy its cells and paste them on this page, or save the sheet as CSV";

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > MOST_BYTES)
    throw new Error(`it is over ${MOST_BYTES >> 20} MiB, more than any garden needs`);
  return new Uint8Array(await file.arrayBuffer());
}

/** What the first bytes show, for the kinds of file that the library does not read. */
export function foreignKind(bytes: Uint8Array): "zip" | "old workbook" | "picture" | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  if (start.startsWith("PK\x03\x04")) return "zip";
  if (start.startsWith("\xd0\xcf\x11\xe0")) return "old workbook";
  const isBitmap = start.startsWith("BM") && start.includes("\0");
  return isBitmap || /^(\xff\xd8\xff|GIF8|RIFF.{4}WEBP)/s.test(start) ? "picture" : undefined;
}

/** A JPEG, or another picture that the browser decodes. */
export async function asPng(file: Blob): Promise<Uint8Array> {
  const failure = "this browser cannot convert the picture: save it as a PNG of up to 8,192 pixels a side";
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap || bitmap.width * bitmap.height > MOST_PIXELS) throw new Error(failure);
  const canvas = Object.assign(document.createElement("canvas"), {
    width: bitmap.width,
    height: bitmap.height,
  });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error(failure);
  return new Uint8Array(await png.arrayBuffer());
}

export function download(name: string, bytes: Uint8Array) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
