/** @typedef {{x: number, y: number, z: number}} Point In metres, with Y up. */
/** @typedef {Point & {heading: number, isMoving: boolean}} Pose In degrees from +Z towards +X. */
/** @typedef {'IDLE' | 'FORWARD' | 'BACK' | 'JUMP'} SteerEvent */
/** @typedef {{heading: number, speed: number, event: SteerEvent}} Steering In metres a second. */
/** @typedef {{id: number, points: Point[], steering?: Steering}} Move */

/** @type {SteerEvent[]} */
const EVENTS = ['IDLE', 'FORWARD', 'BACK', 'JUMP'];
const DIRECTIONS = { IDLE: 0, FORWARD: 1, BACK: -1, JUMP: 1 };
const CARRIED_MILLIS = 500;
const [ONE_WAYPOINT, PATH, STEERED] = [0, 1, 2];

/**
 * Unpacks the `moves` of M2C_Enter or M2C_Moves.
 * @param {Uint8Array} bytes
 * @returns {Move[]}
 */
export function readMoves(bytes) {
  let at = 0;
  const unsigned = () => {
    for (let value = 0, weight = 1; ; weight *= 128) {
      if (at >= bytes.length) throw new RangeError('a move is cut short');
      value += (bytes[at] & 0x7f) * weight;
      if (bytes[at++] < 0x80) return value;
    }
  };
  const signed = () => {
    const zigzag = unsigned();
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  };
  const moves = [];
  while (at < bytes.length) {
    const head = unsigned();
    const form = head % 4;
    let [x, y, z] = [0, 0, 0];
    const point = () => {
      [x, y, z] = [x + signed(), y + signed(), z + signed()];
      return { x: x / 100, y: y / 100, z: z / 100 };
    };
    /** @type {Move} */
    const move = { id: Math.floor(head / 4), points: [point()] };
    if (form === ONE_WAYPOINT || form === PATH) {
      for (let left = form === PATH ? unsigned() : 1; left > 0; left--) move.points.push(point());
    } else if (form === STEERED) {
      const [heading, speed, event] = [unsigned(), unsigned(), unsigned()];
      move.steering = { heading, speed: speed / 100, event: EVENTS[event] ?? 'IDLE' };
    } else {
      throw new RangeError(`a move has the unknown form ${form}`);
    }
    moves.push(move);
  }
  return moves;
}

/**
 * @param {Point} from
 * @param {Steering} steering
 * @param {number} millis since the report
 * @returns {Pose}
 */
export function steered(from, { heading, speed, event }, millis) {
  const metres = (DIRECTIONS[event] * speed * Math.min(Math.max(millis, 0), CARRIED_MILLIS)) / 1000;
  const angle = (heading * Math.PI) / 180;
  return {
    x: from.x + metres * Math.sin(angle),
    y: from.y,
    z: from.z + metres * Math.cos(angle),
    heading,
    isMoving: event !== 'IDLE' && millis < CARRIED_MILLIS,
  };
}

/**
 * @param {Point[]} points
 * @param {number} metres along the path
 * @param {number} formerHeading holds if the path leads nowhere
 * @returns {Pose}
 */
export function walked(points, metres, formerHeading) {
  let heading = formerHeading;
  let left = Math.max(metres, 0);
  for (let i = 1; i < points.length; i++) {
    const from = points[i - 1];
    const [dx, dy, dz] = [points[i].x - from.x, points[i].y - from.y, points[i].z - from.z];
    if (dx || dz) heading = headingOf(dx, dz);
    const leg = Math.hypot(dx, dy, dz);
    if (left < leg) {
      const part = left / leg;
      const [x, y, z] = [from.x + dx * part, from.y + dy * part, from.z + dz * part];
      return { x, y, z, heading, isMoving: true };
    }
    left -= leg;
  }
  return { ...points[points.length - 1], heading, isMoving: false };
}

/**
 * @param {number} dx
 * @param {number} dz
 */
export function headingOf(dx, dz) {
  return ((Math.atan2(dx, dz) * 180) / Math.PI + 360) % 360;
}
