/**
 * A recording, and looking up what it holds for a tick. Nothing is simulated or blended here.
 * @import {Actor, PackedChanges, PackedObject, RecordingHeader, State} from "#page/data/types.js"
 */
import { lastUpTo } from "#page/data/search.js";
import { pointOf } from "#page/data/space.js";
import { readColumn } from "#page/data/unpack.js";

const LIVELY_TICKS = 90;
const POSE_NUMBERS = 7;
const PLACE_NUMBERS = POSE_NUMBERS + 1;

class Changes {
  /** @param {Uint8Array} columns @param {PackedChanges} packed */
  constructor(columns, packed) {
    this.values = new Uint32Array(readColumn(columns, packed.values, 4));
    this.ticks = new Uint32Array(readColumn(columns, packed.gaps, 4));
    for (let row = 1; row < this.ticks.length; row++) this.ticks[row] += this.ticks[row - 1];
  }

  /** @param {number} tick */
  at(tick) {
    return this.values[lastUpTo(this.ticks, tick)] ?? 0;
  }

  /** @param {number} first @param {number} last */
  isSteady(first, last) {
    return lastUpTo(this.ticks, first) === lastUpTo(this.ticks, last);
  }
}

export class Track {
  #byServer;

  /** @param {PackedObject} packed @param {Uint8Array} columns @param {State[]} allStates */
  constructor(packed, columns, allStates) {
    this.id = packed.id;
    this.name = packed.name;
    this.kind = packed.kind;
    this.messages = packed.messages;
    this.reports = packed.reports;
    this.teleports = this.reports.filter((report) => report.teleport);
    this.#byServer = this.reports.filter((report) => report.by === "server");
    this.cells = new Changes(columns, packed.cells);
    this.frames = new Changes(columns, packed.frames);
    this.states = new Changes(columns, packed.states);
    this.places = new Float32Array(readColumn(columns, packed.places, 4));
    this.allStates = allStates;
  }

  /** Where it is, or undefined while it is not in the world. @param {number} tick */
  placeAt(tick) {
    const row = lastUpTo(this.cells.ticks, tick);
    const cell = this.cells.values[row];
    if (!cell) return undefined;
    const at = row * PLACE_NUMBERS;
    const pose = [...this.places.subarray(at, at + POSE_NUMBERS)];
    return { cell, pose, speed: this.places[at + POSE_NUMBERS] };
  }

  /** @param {number} tick @returns {Actor | undefined} */
  at(tick) {
    const place = this.placeAt(tick);
    const { id, name, kind } = this;
    const state = this.allStates[this.states.at(tick)];
    return place && { id, name, kind, ...place, frame: this.frames.at(tick), state };
  }

  /** A point for each tick, where it has one. @param {number} first @param {number} last */
  path(first, last) {
    const places = Array.from({ length: last - first + 1 }, (_, n) => this.placeAt(first + n));
    return places.map((place) => place && pointOf(place));
  }

  /** @param {number} tick */
  speedAt(tick) {
    return this.places[lastUpTo(this.cells.ticks, tick) * PLACE_NUMBERS + POSE_NUMBERS] ?? 0;
  }

  /** The tick that begins the few seconds in which it goes furthest, or else its first. */
  liveliestTick() {
    const { ticks, values } = this.cells;
    const speed = (/** @type {number} */ row) => this.places[row * PLACE_NUMBERS + POSE_NUMBERS];
    let [best, most, sum, end] = [ticks[0], 0, 0, 0];
    for (let row = 0; row < ticks.length; sum -= speed(row++)) {
      while (end < ticks.length && ticks[end] < ticks[row] + LIVELY_TICKS) sum += speed(end++);
      if (values[row] && speed(row) > 0 && sum > most) [best, most] = [ticks[row], sum];
    }
    return best;
  }

  /** What the server had last said of its place by a tick. @param {number} tick */
  serverReportAt(tick) {
    return this.#byServer[lastUpTo(this.#byServer, tick, (report) => report.tick)];
  }

  /** The nearest tick on which it is in the world, looking back first. @param {number} tick */
  nearestPresence(tick) {
    const row = lastUpTo(this.cells.ticks, tick);
    if (row < 0) return this.cells.ticks[0];
    return this.cells.values[row] ? tick : this.cells.ticks[row] - 1;
  }
}

export class Recording {
  /** @param {RecordingHeader} header @param {Uint8Array} columns */
  constructor(header, columns) {
    this.times = new Float64Array(readColumn(columns, header.times, 8));
    this.start = this.times[0];
    this.end = this.times[this.times.length - 1];
    this.tracks = header.objects.map((packed) => new Track(packed, columns, header.states));
    this.byId = new Map(this.tracks.map((track) => [track.id, track]));
    this.findings = header.findings;
    this.dt = header.dt;
    for (const { messages, reports } of this.tracks) {
      for (const each of [...messages, ...reports]) each.tick = this.tickAfter(each.time);
    }
  }

  /** A scenario's own number for a tick, as in its trace. @param {number} tick */
  tickNumber(tick) {
    return this.dt && Math.round(this.times[tick] / this.dt) - 1;
  }

  /** The latest tick that has run by a time. @param {number} time */
  tickAt(time) {
    return Math.max(0, lastUpTo(this.times, time));
  }

  /** The first tick that shows the result of what happened at a time. @param {number} time */
  tickAfter(time) {
    return Math.min(lastUpTo(this.times, time) + 1, this.times.length - 1);
  }

  /** For a time that has been rounded. @param {number} time */
  tickNearest(time) {
    const [before, after] = [this.tickAt(time), this.tickAfter(time)];
    return time - this.times[before] <= this.times[after] - time ? before : after;
  }

  /** @param {number} tick */
  actorsAt(tick) {
    return this.tracks.flatMap((track) => track.at(tick) ?? []);
  }
}
