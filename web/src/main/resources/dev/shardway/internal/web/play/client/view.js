import { Entity } from './entity.js';
import { readMoves } from './motion.js';

/** @import { Clock } from './clock.js' */
/** @import { Fields, Schema } from './schema.js' */
/** @typedef {{mapId: number, mapName: string, line: number}} Scene `line` is 0 in an instance. */

/** What the player sees. It is empty at the character list. */
export class View {
  /** @type {Map<number, Entity>} */
  entities = new Map();

  /** @type {Scene | undefined} */
  scene;

  /** What reports of direct control must carry. */
  stamp = 0;

  #ownId = -1;
  #schema;
  #clock;
  #tell;

  /**
   * @param {Schema} schema
   * @param {Clock} clock
   * @param {(event: string, detail?: any) => void} tell
   */
  constructor(schema, clock, tell) {
    this.#schema = schema;
    this.#clock = clock;
    this.#tell = tell;
  }

  /** The player's own entity, from a tick after the scene begins. */
  get self() {
    return this.entities.get(this.#ownId);
  }

  /**
   * For the session.
   * @param {string} name
   * @param {Fields} message
   */
  apply(name, message) {
    if (name === 'M2C_EnterScene') this.#begin(message);
    else if (name === 'left') this.#clear();
    else if (!this.scene) return;
    else if (name === 'M2C_Enter') this.#enter(message);
    else if (name === 'M2C_Moves') this.#move(message);
    else if (name === 'M2C_Components') this.#change(message.components);
    else if (name === 'M2C_Leave') for (const id of message.entityIds) this.#remove(id);
    else if (name === 'M2C_Correction') this.#correct(message);
  }

  #clear() {
    for (const id of this.entities.keys()) this.#remove(id);
    this.scene = undefined;
  }

  /** @param {Fields} entry */
  #begin({ scene, entityId, stamp, clock }) {
    this.#clear();
    this.#clock.restart(Number(clock));
    this.#ownId = entityId;
    this.stamp = stamp;
    this.scene = scene;
    this.#tell('scene', scene);
  }

  /** @param {Fields} enter */
  #enter({ time, moves, entities, components }) {
    const since = this.#clock.localTimeOf(time);
    const byId = new Map(readMoves(moves).map((move) => [move.id, move]));
    for (const info of entities) {
      const move = byId.get(info.entityId);
      if (!move) throw new RangeError('an entity is announced without a position');
      const entity = new Entity(info, move, since);
      this.#remove(entity.id);
      this.entities.set(entity.id, entity);
    }
    for (const value of components) this.#set(value);
    for (const { entityId } of entities) this.#tell('appear', this.entities.get(entityId));
  }

  /** @param {Fields[]} values */
  #change(values) {
    for (const value of values) {
      const entity = this.#set(value);
      if (entity) this.#tell('component', { entity, name: value.name });
    }
  }

  /** @param {Fields} componentValue */
  #set({ entityId, name, value, removed }) {
    const entity = this.entities.get(entityId);
    if (removed) entity?.components.delete(name);
    else entity?.components.set(name, this.#schema.decodeComponent(name, value));
    return entity;
  }

  /** @param {Fields} message */
  #move({ time, moves }) {
    const since = this.#clock.localTimeOf(time);
    for (const move of readMoves(moves)) {
      // The player's own reports come back a round trip out of date.
      if (move.id !== this.#ownId || !move.steering)
        this.entities.get(move.id)?.follow(move, since);
    }
  }

  /** @param {number} id */
  #remove(id) {
    const entity = this.entities.get(id);
    if (this.entities.delete(id)) this.#tell('vanish', entity);
  }

  /** @param {Fields} correction */
  #correct({ x, y, z, stamp }) {
    this.stamp = stamp;
    const points = [{ x: x / 100, y: y / 100, z: z / 100 }];
    this.self?.follow({ id: this.#ownId, points }, performance.now());
  }
}
