/**
 * The page for a recording.
 * @import {Track} from "#page/data/recording.js"
 * @import {Actor, Finding, RecordingHeader} from "#page/data/types.js"
 */
import { Recording } from "#page/data/recording.js";
import { headingOf, isIndoors, missOf } from "#page/data/space.js";
import { Stage } from "#page/scene/stage.js";
import { byId, make, onDemand } from "#page/ui/dom.js";
import { Cursor } from "#page/replay/cursor.js";
import { drawEvidence, isTicked, notableMisses } from "#page/replay/evidence.js";
import { FindingList } from "#page/replay/findings.js";
import { showInspector } from "#page/replay/inspector.js";
import { ObjectList, byInterest } from "#page/replay/objects.js";
import { Timeline } from "#page/replay/timeline.js";
import { connectTransport, showTransport } from "#page/replay/transport.js";

const THREE_QUARTER_VIEW = 0.7; // radians
const INDOOR_PITCH = 0.55;
const OUTDOOR_PITCH = 0.28;
const USUAL_DISTANCE_M = 13;
const FURTHEST_FRAMING_M = 45;
const RECENT_S = 1;

/** @param {RecordingHeader} header @param {Uint8Array} columns */
export function startReplay(header, columns) {
  document.title = `${header.title} · acmotion`;
  byId("title").textContent = header.title;
  byId("badges").append(...header.badges.map((text) => make("span", "badge", text)));

  const recording = new Recording(header, columns);
  const redraw = onDemand(draw);
  const cursor = new Cursor(recording, byInterest(recording.tracks)[0], redraw);
  const stage = new Stage(byId("stage"), redraw);
  const timeline = new Timeline(byId("timeline", HTMLCanvasElement), cursor);
  const objects = new ObjectList(cursor, follow);
  const findings = new FindingList(cursor, goToFinding);

  /** The followed object now, or else as it was last or first seen. */
  const focus = () =>
    /** @type {Actor} */ (cursor.track.at(cursor.track.nearestPresence(cursor.tick)));

  /** @param {Track | undefined} track */
  function follow(track) {
    if (track) cursor.follow(track);
    frame();
  }

  /** Look across a fresh miss, or else over the object's shoulder. */
  function frame() {
    const { orbit } = stage;
    const miss = notableMisses(cursor, RECENT_S).map(missOf).at(0);
    orbit.pan.set(0, 0, 0);
    orbit.yaw = headingOf(focus()) + THREE_QUARTER_VIEW;
    orbit.pitch = isIndoors(focus().cell) ? INDOOR_PITCH : OUTDOOR_PITCH;
    orbit.distance = USUAL_DISTANCE_M;
    if (!miss) return;
    orbit.yaw = Math.atan2(miss.x, miss.y) + Math.PI - 1.6 * THREE_QUARTER_VIEW;
    orbit.distance = Math.min(Math.max(2.6 * miss.length(), USUAL_DISTANCE_M), FURTHEST_FRAMING_M);
    orbit.pan
      .copy(miss)
      .multiplyScalar(-0.4)
      .clampLength(0, orbit.distance / 4);
  }

  /** @param {Finding} finding */
  function goToFinding(finding) {
    cursor.stopAt(recording.tickAfter(finding.time));
    follow(recording.byId.get(finding.object_id));
  }

  function goToFragment() {
    cursor.readFragment();
    frame();
  }

  function draw() {
    cursor.advance();
    stage.draw({
      actors: recording.actorsAt(cursor.tick),
      focus: focus(),
      cutAway: isTicked("cut-away"),
      names: isTicked("show-names"),
      annotate: (marks, visible) => drawEvidence(marks, visible, cursor),
    });
    timeline.draw();
    objects.show();
    findings.show();
    showInspector(cursor);
    showTransport(cursor);
    document.body.dataset.tick = String(cursor.tick);
  }

  stage.add(header.assets);
  stage.element.addEventListener("dblclick", (event) =>
    follow(recording.byId.get(stage.pick(event) ?? "")),
  );
  byId("legend").addEventListener("change", redraw);
  addEventListener("hashchange", goToFragment);
  connectTransport(cursor);
  const worst = recording.findings.find(({ severity }) => severity !== "info");
  if (worst && !location.hash) goToFinding(worst);
  else goToFragment();
  return [stage];
}
