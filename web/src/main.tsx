import { render } from "preact";
import { compile } from "./engine/engine";
import { begin } from "./state/startup";
import { App } from "./ui/App";

/** Slow storage or a slow network leaves the page empty for no longer than this. */
const LONGEST_WAIT_MS = 4000;

// It is fetched at once, so that the page works offline from here on. A failure is told when it is needed.
compile().catch(() => undefined);
await Promise.race([begin(), new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
render(<App />, document.body.appendChild(document.createElement("div")));
