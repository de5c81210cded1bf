// What works anywhere on the page: undo and redo by keys, and dropping or pasting a file.

import { judgeAnswer } from "../state/answer";
import { showsGardens } from "../state/gardens";
import { isLink } from "../state/link";
import { messageOf } from "../state/notices";
import { openFile, opening, openLink } from "../state/opening";
import { redo, undo, view } from "../state/store";

export function listenToShortcuts() {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (
      !(event.ctrlKey || event.metaKey) ||
      isTyping(event) ||
      opening.value ||
      showsGardens.value ||
      !["y", "z"].includes(key)
    )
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

/** A spreadsheet adds a picture to the text of its cells. A file manager adds the file's name or address to a file. */
function fileIn(data: DataTransfer | null): File | undefined {
  const [text = "", file] = [data?.getData("text/plain"), data?.files[0]];
  const namesFile = file && [file.name, encodeURI(file.name), "://"].some((it) => text.includes(it));
  const prefersFile = file && (text.trim() === "" || namesFile || !file.type.startsWith("image/"));
  return prefersFile ? file : text ? new File([text], "Pasted text") : undefined;
}

function receive(event: Event, file: File | undefined) {
  if (!file || (event.type === "paste" && isTyping(event))) return;
  event.preventDefault();
  showsGardens.value = false;
  if (opening.value) opening.value = { file };
  else void open(file, event.type === "paste");
}

/** In Play any maze is an answer, and so is pasted text that is no garden. Other failures go to the dialog. */
async function open(file: File, isPasted: boolean) {
  const [isPlaying, isText] = [view.value === "play", isPasted && file.type === ""];
  const hash = isText ? (/#\S*/.exec(await file.text())?.[0] ?? "") : "";
  if (isLink(hash)) return openLink(hash);
  if (isPlaying && (await judgeAnswer(file, "if it is a maze"))) return;
  try {
    await openFile(file);
  } catch (error) {
    if (isPlaying && isText) await judgeAnswer(file, "always");
    else opening.value = { file, error: messageOf(error) };
  }
}
