import { button, make, toast } from '../page/dom.js';
import { addDrawer } from './drawer.js';

/** @typedef {{id: string, kind: number, name: string}} Item */

/** @param {import('../page/world.js').World} world */
export function addBag(world) {
  const { session } = world;
  const panel = addDrawer(world, 'Bag');
  world.on('M2C_Loot', ({ gold, itemNames }) => {
    const gains = gold === '0' ? itemNames : [...itemNames, `${gold} gold`];
    if (gains.length > 0) toast(`Looted ${gains.join(', ')}`, 'gold');
  });
  world.watch(
    () => session.view.self?.components.get('bag'),
    (bag) => {
      /** @type {Item[]} */
      const items = bag?.items ?? [];
      const kinds = [...new Set(items.map((item) => item.kind))].sort((a, b) => a - b);
      const gold = make('span', { className: 'gold' }, `${bag?.gold ?? 0} gold`);
      panel.replaceChildren(
        make('header', { className: 'row' }, make('b', {}, 'Bag'), gold),
        ...kinds.map((kind) => stackOf(items.filter((item) => item.kind === kind))),
        make(
          'p',
          { className: 'quiet' },
          items.length ? 'Click to drink or sell.' : 'It is empty.',
        ),
      );
    },
  );

  /** @param {Item[]} stack */
  function stackOf(stack) {
    const [{ id, kind, name }] = stack;
    const use = async () => {
      const { healed, gold } = await session.request('C2M_UseItem', { itemId: id });
      toast(gold === '0' ? `Healed by ${healed}` : `Sold for ${gold} gold`, 'gold');
    };
    const row = button('', use, 'row');
    const gem = make('i');
    gem.style.background = `hsl(${(kind - 1) * 67} 70% 62%)`;
    row.append(gem, make('span', {}, name), `×${stack.length}`);
    return row;
  }
}
