/** @typedef {{x: number, y: number, z: number}} Point In metres, with Y up. */
/** @typedef {{minX: number, minZ: number, maxX: number, maxZ: number}} Box */
/** @typedef {Box & {corners: Point[], height: number}} Polygon Convex; `height` is its mean. */

const CELL_METRES = 16;

/** A floor further above or below than this is another storey. */
const HIGHEST_STEP = 1.5;

/** Corners are rounded, so neighbours may not quite meet. */
const SEAM_METRES = 0.02;

/** The walkable ground of a map, as its navmesh has it. */
export class Ground {
  /** @type {Map<string, Polygon[]>} */
  #cells = new Map();

  /** @param {number[][]} outlines for each convex polygon, x, y and z of each corner in turn */
  constructor(outlines) {
    /** @type {Box} */
    this.bounds = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
    for (const polygon of outlines.map(polygonOf)) {
      for (const corner of polygon.corners) extend(this.bounds, corner);
      for (const key of cellsUnder(polygon)) {
        const cell = this.#cells.get(key) ?? [];
        cell.push(polygon);
        this.#cells.set(key, cell);
      }
    }
  }

  /**
   * The polygons that may touch the box, lowest first.
   * @param {Box} box
   */
  near(box) {
    const within = {
      minX: Math.max(box.minX, this.bounds.minX),
      minZ: Math.max(box.minZ, this.bounds.minZ),
      maxX: Math.min(box.maxX, this.bounds.maxX),
      maxZ: Math.min(box.maxZ, this.bounds.maxZ),
    };
    const found = new Set(cellsUnder(within).flatMap((key) => this.#cells.get(key) ?? []));
    return [...found].sort((a, b) => a.height - b.height);
  }

  /**
   * The height of the floor here that is nearest to the point's own, if there is one.
   * @param {Point} point
   * @returns {number | undefined}
   */
  heightAt(point) {
    return this.#around(point, SEAM_METRES)
      .filter((polygon) => gap(closestIn(polygon, point), point) <= SEAM_METRES)
      .map((polygon) => heightIn(polygon, point))
      .sort((a, b) => Math.abs(a - point.y) - Math.abs(b - point.y))[0];
  }

  /**
   * Where a short step ends: it follows slopes, and slides along walls.
   * @param {Point} from
   * @param {number} dx
   * @param {number} dz
   * @returns {Point}
   */
  step(from, dx, dz) {
    const aim = { x: from.x + dx, y: from.y, z: from.z + dz };
    let best = from;
    for (const polygon of this.#around(aim, Math.hypot(dx, dz))) {
      const spot = closestIn(polygon, aim);
      const y = heightIn(polygon, spot);
      if (Math.abs(y - from.y) <= HIGHEST_STEP && gap(spot, aim) < gap(best, aim)) {
        best = { x: spot.x, y, z: spot.z };
      }
    }
    return best;
  }

  /**
   * @param {Point} point
   * @param {number} reach
   */
  #around({ x, z }, reach) {
    return this.near({ minX: x - reach, minZ: z - reach, maxX: x + reach, maxZ: z + reach });
  }
}

/**
 * Metres apart on the ground plan.
 * @param {{x: number, z: number}} a
 * @param {{x: number, z: number}} b
 */
export function gap(a, b) {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

/**
 * @param {number[]} outline
 * @returns {Polygon}
 */
function polygonOf(outline) {
  const box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
  const corners = [];
  for (let i = 0; i < outline.length; i += 3) {
    corners.push({ x: outline[i], y: outline[i + 1], z: outline[i + 2] });
    extend(box, corners[corners.length - 1]);
  }
  const height = corners.reduce((sum, corner) => sum + corner.y, 0) / corners.length;
  return { ...box, corners, height };
}

/**
 * @param {Box} box
 * @param {Point} point
 */
function extend(box, { x, z }) {
  box.minX = Math.min(box.minX, x);
  box.minZ = Math.min(box.minZ, z);
  box.maxX = Math.max(box.maxX, x);
  box.maxZ = Math.max(box.maxZ, z);
}

/** @param {Box} box */
function cellsUnder(box) {
  const keys = [];
  for (let i = Math.floor(box.minX / CELL_METRES); i <= box.maxX / CELL_METRES; i++) {
    for (let j = Math.floor(box.minZ / CELL_METRES); j <= box.maxZ / CELL_METRES; j++) {
      keys.push(`${i} ${j}`);
    }
  }
  return keys;
}

/**
 * Twice the triangle's signed area on the ground plan.
 * @param {Point} a
 * @param {Point} b
 * @param {Point} c
 */
function area(a, b, c) {
  return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/**
 * @param {Polygon} polygon
 * @param {Point} point
 */
function closestIn({ corners }, point) {
  const edges = corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
  const sides = edges.map(([a, b]) => area(a, b, point));
  if (sides.some((side) => side > 0) !== sides.some((side) => side < 0)) return point;
  return edges
    .map(([a, b]) => {
      const along = (point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z);
      const part = Math.min(1, Math.max(0, along / gap(a, b) ** 2 || 0));
      return { x: a.x + (b.x - a.x) * part, y: point.y, z: a.z + (b.z - a.z) * part };
    })
    .reduce((best, spot) => (gap(spot, point) < gap(best, point) ? spot : best));
}

/**
 * By the triangle of the polygon's fan that the point is deepest in.
 * @param {Polygon} polygon
 * @param {Point} point
 */
function heightIn(polygon, point) {
  const [a, ...rest] = polygon.corners;
  let height = polygon.height;
  let deepest = -Infinity;
  for (let i = 1; i < rest.length; i++) {
    const [b, c] = [rest[i - 1], rest[i]];
    const whole = area(a, b, c);
    const [u, v, w] = [area(point, b, c), area(a, point, c), area(a, b, point)].map(
      (part) => part / whole,
    );
    if (Math.abs(whole) > 1e-4 && Math.min(u, v, w) > deepest) {
      deepest = Math.min(u, v, w);
      height = u * a.y + v * b.y + w * c.y;
    }
  }
  return height;
}
