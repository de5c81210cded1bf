// What works anywhere on the page: undo and redo by keys, and dropping or pasting a file.

import { messageOf } from "../state/notices";
import { bytesOf, openFile, opening } from "../state/opening";
import { redo, undo, view } from "../state/store";
import { judgeAnswer } from "./PlayPanel";

export function listenToShortcuts() {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["y", "z"].includes(key)) return;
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
  else void open(file);
}

/** In Play, what is no garden may be an answer. Other failures go to the dialog, whose options may help. */
async function open(file: File) {
  try {
    await openFile(await bytesOf(file));
  } catch (error) {
    const isAnswer = view.value === "play" && (await judgeAnswer(file, "if it fits"));
    if (!isAnswer) opening.value = { file, error: messageOf(error) };
  }
}
