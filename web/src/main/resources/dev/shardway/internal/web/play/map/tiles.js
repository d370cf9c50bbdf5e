/** @import { Ground, Polygon } from './ground.js' */

export const TILE_PIXELS = 512;
export const SOLID = '#1a2230';

/** Drawn beyond a tile's edge, so that shadows cross it. */
const MARGIN = 48;
const MOST_TILES = 96;
const PAVING_METRES = 2;

/** Pictures of the ground at one scale, each painted when it is first needed. */
export class Tiles {
  /** @type {Map<string, HTMLCanvasElement>} */
  #painted = new Map();

  /**
   * @param {Ground} ground
   * @param {number} scale device pixels for a metre
   */
  constructor(ground, scale) {
    this.ground = ground;
    this.scale = scale;
  }

  /**
   * Tile (0, 0) has the world's origin at its top left corner.
   * @param {number} column
   * @param {number} row
   */
  at(column, row) {
    const key = `${column} ${row}`;
    const tile = this.#painted.get(key) ?? this.#paint(column, row);
    // A Map keeps its order, so the first key is the one unused for longest.
    this.#painted.delete(key);
    this.#painted.set(key, tile);
    if (this.#painted.size > MOST_TILES) this.#painted.delete([...this.#painted.keys()][0]);
    return tile;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #paint(column, row) {
    const { scale } = this;
    const size = TILE_PIXELS + 2 * MARGIN;
    const left = column * TILE_PIXELS - MARGIN;
    const top = row * TILE_PIXELS - MARGIN;
    const box = {
      minX: left / scale,
      maxX: (left + size) / scale,
      minZ: -(top + size) / scale,
      maxZ: -top / scale,
    };
    const polygons = this.ground.near(box);
    const tile = blank(TILE_PIXELS);
    tile.setTransform(scale, 0, 0, -scale, -left - MARGIN, -top - MARGIN);
    for (const polygon of polygons) cover(tile, polygon, floorColour(polygon.height), 2 / scale);
    if (scale >= 8) {
      tile.fillStyle = '#00000009';
      for (let i = Math.floor(box.minX / PAVING_METRES); i * PAVING_METRES < box.maxX; i++) {
        for (let j = Math.floor(box.minZ / PAVING_METRES); j * PAVING_METRES < box.maxZ; j++) {
          if ((i + j) % 2 === 0) continue;
          tile.fillRect(i * PAVING_METRES, j * PAVING_METRES, PAVING_METRES, PAVING_METRES);
        }
      }
      tile.strokeStyle = '#ffffff0c';
      tile.lineWidth = 1 / scale;
      for (const polygon of polygons) tile.stroke(outline(polygon));
    }

    // All that is not ground stands on top of it, with a lit rim and a shadow.
    const solid = blank(size);
    solid.fillStyle = SOLID;
    solid.fillRect(0, 0, size, size);
    solid.setTransform(scale, 0, 0, -scale, -left, -top);
    for (const polygon of polygons) cover(solid, polygon, '#364358', Math.max(0.5, 2 / scale));
    solid.globalCompositeOperation = 'destination-out';
    for (const polygon of polygons) cover(solid, polygon, '#000', 1.5 / scale);
    tile.resetTransform();
    tile.shadowColor = '#060a12b0';
    tile.shadowBlur = Math.min(scale * 0.7, 20);
    tile.shadowOffsetX = Math.min(scale * 0.2, 8);
    tile.shadowOffsetY = Math.min(scale * 0.3, 12);
    tile.drawImage(solid.canvas, -MARGIN, -MARGIN);
    return tile.canvas;
  }
}

/** @param {number} size */
function blank(size) {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.lineJoin = 'round';
  return context;
}

/**
 * Higher ground is lighter and warmer.
 * @param {number} height
 */
function floorColour(height) {
  const lift = Math.tanh(height / 6);
  return `hsl(${158 - 50 * lift} ${20 - 4 * lift}% ${33 + 14 * lift}%)`;
}

/** @param {Polygon} polygon */
function outline({ corners }) {
  const path = new Path2D();
  for (const { x, z } of corners) path.lineTo(x, z);
  path.closePath();
  return path;
}

/**
 * The stroke closes the seams that smoothing leaves between neighbours.
 * @param {CanvasRenderingContext2D} context
 * @param {Polygon} polygon
 * @param {string} colour
 * @param {number} strokeMetres
 */
function cover(context, polygon, colour, strokeMetres) {
  const path = outline(polygon);
  context.fillStyle = colour;
  context.strokeStyle = colour;
  context.lineWidth = strokeMetres;
  context.fill(path);
  context.stroke(path);
}
