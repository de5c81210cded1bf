import { render } from "preact";
import { begin } from "./state/startup";
import { App } from "./ui/App";

await begin();
render(<App />, document.body.appendChild(document.createElement("div")));
