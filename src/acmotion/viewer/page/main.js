/** Python simulates, and this page only draws. */
import { unpack } from "#page/data/unpack.js";
import { startPlay } from "#page/play/app.js";
import { startReplay } from "#page/replay/app.js";
import { byId, notify } from "#page/ui/dom.js";

try {
  const { header, columns } = await unpack(byId("data").textContent);
  const isLive = document.body.classList.contains("play");
  const stages = isLive ? startPlay(header) : startReplay(header, columns);
  Object.assign(window, { stages }); // for the console, and for tests
  notify("");
} catch (error) {
  notify(`This page needs a current browser with WebGL 2. It could not start: ${error}`);
  throw error;
}
