// What works anywhere on the page: undo and redo by keys, and dropping or pasting a file.

import { isLink } from "../state/link";
import { messageOf } from "../state/notices";
import { bytesOf, openFile, opening, openLink } from "../state/opening";
import { redo, undo, view } from "../state/store";
import { judgeAnswer } from "./PlayPanel";

export function listenToShortcuts() {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || opening.value || !["y", "z"].includes(key))
      return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, fileIn(event.dataTransfer)));
  addEventListener("paste", (event) => receive(event, fileIn(event.clipboardData)));
}

function isTyping({ target }: Event) {
  return target instanceof Element && target.matches("textarea, input[type=text], input[type=number]");
}

function fileIn(data: DataTransfer | null): File | undefined {
  const text = data?.getData("text/plain");
  return data?.files[0] ?? (text ? new File([text], "The pasted text") : undefined);
}

function receive(event: Event, file: File | undefined) {
  if (!file || (event.type === "paste" && isTyping(event))) return;
  event.preventDefault();
  if (opening.value) opening.value = { file };
  else void open(file, event.type === "paste");
}

/** In Play a maze for these rocks is an answer, and so is pasted text that is no garden. Other failures go to the dialog. */
async function open(file: File, isPasted: boolean) {
  const [isPlaying, isText] = [view.value === "play", isPasted && file.type === ""];
  const hash = isText ? (/#\S*/.exec(await file.text())?.[0] ?? "") : "";
  if (isLink(hash)) return openLink(hash, true);
  if (isPlaying && (await judgeAnswer(file, "if it fits"))) return;
  try {
    await openFile(await bytesOf(file));
  } catch (error) {
    if (isPlaying && isText) await judgeAnswer(file, "always");
    else opening.value = { file, error: messageOf(error) };
  }
}
