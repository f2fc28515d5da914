/**
 * The page for a recording.
 * @import {Track} from "#page/data/recording.js"
 * @import {Actor, RecordingHeader} from "#page/data/types.js"
 * @import {Marks} from "#page/scene/marks.js"
 * @import {Episode} from "#page/replay/episode.js"
 */
import { Recording } from "#page/data/recording.js";
import { pointOf } from "#page/data/space.js";
import { Stage } from "#page/scene/stage.js";
import { drawWay } from "#page/scene/way.js";
import { byId, isTicked, make, onDemand } from "#page/ui/dom.js";
import { Cursor } from "#page/replay/cursor.js";
import { Director } from "#page/replay/director.js";
import { drawEvidence, ghostsOf } from "#page/replay/evidence.js";
import { FindingList } from "#page/replay/findings.js";
import { showInspector } from "#page/replay/inspector.js";
import { MessageList } from "#page/replay/messages.js";
import { ObjectList, byInterest } from "#page/replay/objects.js";
import { Timeline } from "#page/replay/timeline.js";
import { connectTransport, showTransport } from "#page/replay/transport.js";

/** @param {RecordingHeader} header @param {Uint8Array} columns */
export function startReplay(header, columns) {
  document.title = `${header.title} · acmotion`;
  byId("title").textContent = header.title;
  byId("badges").append(...header.badges.map((text) => make("span", "badge", text)));

  const recording = new Recording(header, columns);
  const redraw = onDemand(draw);
  const cursor = new Cursor(recording, byInterest(recording.tracks)[0], redraw);
  const stage = new Stage(byId("stage"), redraw);
  const director = new Director(stage, cursor);
  const objects = new ObjectList(cursor, follow);
  const findings = new FindingList(cursor, goToEpisode);
  const messages = new MessageList(cursor);
  const canvas = byId("timeline", HTMLCanvasElement);
  const timeline = new Timeline(canvas, cursor, findings.episodes, goToEpisode);

  function frame() {
    findings.show();
    director.frame(findings.current);
    redraw();
  }

  /** @param {Track | undefined} track */
  function follow(track) {
    if (!track) return;
    cursor.follow(track);
    frame();
  }

  /** @param {Episode} episode */
  function goToEpisode(episode) {
    findings.chosen = episode;
    cursor.track = episode.track;
    cursor.packet = episode.finding.packet;
    cursor.stopAt(episode.peak);
    frame();
  }

  function goToFragment() {
    cursor.readFragment();
    frame();
  }

  /** @param {Marks} marks @param {Actor[]} visible */
  function annotate(marks, visible) {
    if (stage.orbit.isOverhead) {
      marks.route(director.route);
      for (const actor of visible.filter(({ kind }) => kind !== "item"))
        marks.dot(pointOf(actor), actor.ghost ?? actor.kind, 10);
    }
    drawWay(marks, header.way, stage.orbit.target);
    return drawEvidence(marks, visible, cursor, findings.current);
  }

  function draw() {
    cursor.advance();
    findings.show();
    director.keepUp();
    stage.draw({
      actors: [...recording.actorsAt(cursor.tick), ...ghostsOf(cursor, findings.current)],
      focus: director.focus,
      anchor: director.anchor,
      top: director.top,
      cutAway: isTicked("cut-away"),
      names: isTicked("show-names"),
      annotate,
    });
    timeline.draw();
    objects.show();
    messages.show();
    showInspector(cursor);
    showTransport(cursor);
    document.body.dataset.tick = String(cursor.tick);
  }

  stage.add(header.assets);
  stage.element.addEventListener("dblclick", (event) =>
    follow(recording.byId.get(stage.pick(event) ?? "")),
  );
  byId("legend").addEventListener("change", redraw);
  byId("map").addEventListener("change", () => {
    director.frame(isTicked("map") ? undefined : findings.current);
  });
  addEventListener("hashchange", goToFragment);
  connectTransport(cursor);
  const worst = findings.episodes.find(({ finding }) => finding.severity !== "info");
  if (worst && !location.hash) goToEpisode(worst);
  else goToFragment();
  return [stage];
}
