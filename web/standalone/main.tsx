import { render } from "preact";
import { ignoreStrayTaps } from "../kit/stray-taps.ts";
import { Start } from "./start.tsx";

ignoreStrayTaps();
render(<Start />, document.getElementById("app") ?? document.body);
