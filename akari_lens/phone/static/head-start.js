// Starts the engine while the page's own scripts load. On a first visit it is left to the page, which shows the download.

import { start } from "./engine.js";

if (navigator.serviceWorker?.controller) start().catch(console.warn);
