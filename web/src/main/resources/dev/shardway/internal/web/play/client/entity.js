import { steered, walked } from './motion.js';

/** @import { Move, Point, Pose } from './motion.js' */
/** @import { Fields } from './schema.js' */

/** A move arrives late, so the entity is drawn a little off. It glides back in about this time. */
const GLIDE_MILLIS = 120;

/** Further off than this, it was moved on purpose, and jumps. */
const LONGEST_GLIDE_METRES = 3;

/** A player, a monster or anything else in view. Times are those of `performance.now()`. */
export class Entity {
  /** @type {Map<string, Fields>} The components that this client is shown, by name. */
  components = new Map();

  #move;
  #since;
  #formerHeading = 180;
  #glide = { x: 0, y: 0, z: 0, since: 0 };

  /**
   * @param {Fields} info an EntityInfo
   * @param {Move} move
   * @param {number} since
   */
  constructor(info, move, since) {
    /** @type {number} Names it within its scene. */
    this.id = info.entityId;
    /** @type {string} An EntityKind, such as PLAYER or MONSTER. */
    this.kind = info.kind;
    /** @type {number} Its row in the table of classes, monsters or teleporters. */
    this.look = info.look;
    /** @type {string} */
    this.name = info.name;
    /** @type {string} A player's character id, or "0". */
    this.characterId = info.characterId;
    /** In metres a second. */
    this.speed = info.speed / 100;
    this.#move = move;
    this.#since = since;
  }

  /** @returns {Point[]} the whole of its latest walk, or only where it is */
  get path() {
    return this.#move.points;
  }

  /**
   * Where the server has it.
   * @returns {Pose}
   */
  poseAt(now = performance.now()) {
    const { points, steering } = this.#move;
    const millis = now - this.#since;
    return steering
      ? steered(points[0], steering, millis)
      : walked(points, (this.speed * millis) / 1000, this.#formerHeading);
  }

  /**
   * Where to draw it: as `poseAt`, without the small jumps that the network's delay causes.
   * @returns {Pose}
   */
  smoothPoseAt(now = performance.now()) {
    const pose = this.poseAt(now);
    const { x, y, z, since } = this.#glide;
    const left = Math.exp(-Math.max(0, now - since) / GLIDE_MILLIS);
    return { ...pose, x: pose.x + x * left, y: pose.y + y * left, z: pose.z + z * left };
  }

  /**
   * For the session: a move that the game made itself needs no smoothing.
   * @param {Move} move
   */
  place(move) {
    this.#move = move;
    this.#since = performance.now();
  }

  /**
   * For the view.
   * @param {Move} move
   * @param {number} since
   */
  follow(move, since) {
    const now = performance.now();
    const drawn = this.smoothPoseAt(now);
    this.#formerHeading = drawn.heading;
    this.#move = move;
    this.#since = since;
    const pose = this.poseAt(now);
    const [x, y, z] = [drawn.x - pose.x, drawn.y - pose.y, drawn.z - pose.z];
    const glides = Math.hypot(x, y, z) <= LONGEST_GLIDE_METRES;
    this.#glide = glides ? { x, y, z, since: now } : { x: 0, y: 0, z: 0, since: now };
  }
}
