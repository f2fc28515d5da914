/**
 * A recording, and looking up what it holds for a tick. Nothing is simulated or blended here.
 * @import {Actor, PackedChanges, PackedObject, RecordingHeader, State} from "#page/data/types.js"
 */
import { lastUpTo } from "#page/data/search.js";
import { readColumn } from "#page/data/unpack.js";

const SMOOTHING_TICKS = [-3, -2, -1, 0, 1, 2, 3];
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
  /** @param {PackedObject} packed @param {Uint8Array} columns @param {State[]} allStates */
  constructor(packed, columns, allStates) {
    this.id = packed.id;
    this.name = packed.name;
    this.kind = packed.kind;
    this.messages = packed.messages;
    this.reports = packed.reports;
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

  /**
   * A body moves in whole frames, so one tick's speed is ragged. This averages several ticks.
   * @param {number} tick
   */
  speedAround(tick) {
    const near = SMOOTHING_TICKS.flatMap((offset) => this.placeAt(tick + offset)?.speed ?? []);
    return near.reduce((sum, speed) => sum + speed / near.length, 0);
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
    this.findings = header.findings.map((finding) => ({
      ...finding,
      object_id: this.#holderOf(finding.object_id, finding.end_time)?.id ?? finding.object_id,
    }));
  }

  /** The latest tick that has run by a time. @param {number} time */
  tickAt(time) {
    return Math.max(0, lastUpTo(this.times, time));
  }

  /** The first tick that shows the result of what happened at a time. @param {number} time */
  tickAfter(time) {
    return Math.min(lastUpTo(this.times, time) + 1, this.times.length - 1);
  }

  /** @param {number} tick */
  actorsAt(tick) {
    return this.tracks.flatMap((track) => track.at(tick) ?? []);
  }

  /**
   * A server can reuse an id, so the later objects that hold it get the suffix `~2` and so on.
   * @param {string} id
   * @param {number} time
   */
  #holderOf(id, time) {
    const tick = this.tickAfter(time);
    return this.tracks.findLast((track) => track.id.startsWith(id) && track.cells.ticks[0] <= tick);
  }
}
