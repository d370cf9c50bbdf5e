import { make } from '../page/dom.js';
import { field } from '../page/forms.js';

/** @import { World } from '../page/world.js' */
/** @typedef {{id: string, kind: number, name: string}} Item */
/** @typedef {{gold?: string, items?: Item[]}} Bag */
/** @typedef {{id: number, name: string, heals: number, price: number}} ItemKind */
/** @typedef {{kinds: ItemKind[], slots: number}} Catalogue */

/** @param {Bag | undefined} bag */
export function stacksOf(bag) {
  /** @type {Map<number, Item[]>} */
  const stacks = new Map();
  for (const item of (bag?.items ?? []).toSorted((a, b) => a.kind - b.kind)) {
    stacks.set(item.kind, [...(stacks.get(item.kind) ?? []), item]);
  }
  return stacks;
}

/**
 * Such as "2 × Boar tusk, 5 gold".
 * @param {Bag | undefined} bag
 */
export function describe(bag) {
  return tally(
    (bag?.items ?? []).map((item) => item.name),
    bag?.gold,
  );
}

/**
 * As `describe`, from the items' names.
 * @param {string[]} names
 * @param {string} gold
 */
export function tally(names, gold = '0') {
  const parts = [...new Set(names)].map((name) => {
    const count = names.filter((each) => each === name).length;
    return count > 1 ? `${count} × ${name}` : name;
  });
  return [...parts, ...(Number(gold) ? [`${gold} gold`] : [])].join(', ');
}

/** @param {number} kind */
export function gemOf(kind) {
  const gem = make('i', { className: 'gem' });
  gem.style.background = kind ? `hsl(${(kind - 1) * 67} 70% 62%)` : 'var(--gold)';
  return gem;
}

/**
 * @param {string} name
 * @param {string} label
 */
export function amountField(name, label) {
  const properties = { type: 'number', min: 0, inputMode: 'numeric', required: false };
  return field(name, '0', { ...properties, ariaLabel: label });
}

/**
 * @param {number} kind 0 for gold
 * @param {string} name
 * @param {Node[]} fields
 */
export function amountRow(kind, name, ...fields) {
  return make('label', { className: 'row' }, gemOf(kind), make('span', {}, name), ...fields);
}

/** @param {string} legend */
export function pickerFrame(legend) {
  const title = make('legend', { className: 'quiet' }, legend);
  return make('fieldset', { className: 'stack picker' }, title);
}

/** @type {WeakMap<World, Catalogue>} */
const catalogues = new WeakMap();

/** The sample game of release 0.1.0 cannot be asked. */
const RELEASED = { kinds: [{ id: 1, name: 'Healing potion', heals: 50, price: 10 }], slots: 40 };

/**
 * The table of items.
 * @param {World} world
 * @returns {Promise<Catalogue>}
 */
export async function catalogueOf(world) {
  const { session } = world;
  if (!session.schema.has('C2M_ListItemKinds')) return RELEASED;
  const catalogue = /** @type {Catalogue} */ (
    catalogues.get(world) ?? (await session.request('C2M_ListItemKinds'))
  );
  catalogues.set(world, catalogue);
  return catalogue;
}

/** Lets the player choose some of a bag's gold and items. A row, once shown, keeps its place. */
export class GoodsPicker {
  element;

  /** @type {Map<number, {input: HTMLInputElement, most: HTMLElement}>} By kind, and 0 for gold. */
  #rows = new Map();

  /** @type {Map<number, Item[]>} */
  #stacks = new Map();

  /** @param {string} legend */
  constructor(legend) {
    this.element = pickerFrame(legend);
    this.#addRow(0, 'Gold');
  }

  /**
   * One for the player's own bag.
   * @param {World} world
   * @param {string} legend
   */
  static own(world, legend) {
    const picker = new GoodsPicker(legend);
    world.watch(
      () => world.own('bag'),
      (bag) => picker.show(bag),
    );
    return picker;
  }

  /** @param {Bag | undefined} bag */
  show(bag) {
    this.#stacks = stacksOf(bag);
    for (const [kind, [{ name }]] of this.#stacks) {
      if (!this.#rows.has(kind)) this.#addRow(kind, name);
    }
    for (const [kind, { input, most }] of this.#rows) {
      input.max = String((kind ? this.#stacks.get(kind)?.length : bag?.gold) ?? 0);
      most.textContent = `of ${input.max}`;
    }
  }

  /** @returns {Required<Bag>} */
  get chosen() {
    const count = (/** @type {number} */ kind) => Number(this.#rows.get(kind)?.input.value);
    const items = [...this.#stacks].flatMap(([kind, stack]) => stack.slice(0, count(kind)));
    return { gold: String(count(0)), items };
  }

  /** What is chosen, as the message Goods. */
  get goods() {
    const { gold, items } = this.chosen;
    return { gold, itemIds: items.map((item) => item.id) };
  }

  /**
   * @param {number} kind
   * @param {string} name
   */
  #addRow(kind, name) {
    const input = amountField(kind ? `item-${kind}` : 'gold', name);
    const most = make('small', { className: 'quiet' });
    this.#rows.set(kind, { input, most });
    this.element.append(amountRow(kind, name, input, most));
  }
}
