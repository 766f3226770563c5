import { render } from "preact";
import { ignoreStrayTaps } from "./kit/stray-taps.ts";
import { App } from "./shell/app.tsx";

ignoreStrayTaps();
render(<App />, document.getElementById("app") ?? document.body);
