/** @import { Process, Second } from './api.js' */

export const KEPT_SECONDS = 300;

/** A process that paused, or whose clock differs, may lack a second or two. */
const BRIDGED_SECONDS = 3;

/** The seconds that processes have reported, also of those that have since gone. */
export class History {
  /** @type {Map<string, {role: string, seconds: Map<number, Second>}>} */
  #processes = new Map();

  oldest = Infinity;
  newest = 0;

  /** @param {Process[]} processes */
  add(processes) {
    const times = processes.flatMap(({ history }) => history?.at(-1)?.time ?? []);
    if (times.length) this.newest = Math.max(...times);
    for (const { id, role, history } of processes) {
      const seconds = this.#processes.get(id)?.seconds ?? new Map();
      this.#processes.set(id, { role, seconds });
      for (const second of history ?? []) {
        seconds.set(second.time, second);
        this.oldest = Math.min(this.oldest, second.time);
      }
      for (const time of seconds.keys()) {
        if (time < this.newest - KEPT_SECONDS) seconds.delete(time);
      }
    }
  }

  /**
   * What each process of the role said of that second.
   * @param {string} role
   * @param {number} time
   */
  at(role, time) {
    const found = [];
    for (const process of this.#processes.values()) {
      for (let back = 0; process.role === role && back <= BRIDGED_SECONDS; back++) {
        const second = process.seconds.get(time - back);
        if (!second) continue;
        found.push(second);
        break;
      }
    }
    return found;
  }
}
