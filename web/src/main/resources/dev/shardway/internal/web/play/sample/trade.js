import { button, make, toast } from '../page/dom.js';
import { field, form } from '../page/forms.js';
import { Drawer } from './drawer.js';
import {
  amountField,
  amountRow,
  catalogueOf,
  describe,
  GoodsPicker,
  pickerFrame,
} from './goods.js';
import { addPlayerAction, Card, row, submit } from './parts.js';

/** @import { World } from '../page/world.js' */
/** @import { Item } from './goods.js' */

/** @param {World} world */
export function addTrade(world) {
  const { session } = world;
  const name = field('name', 'Character');
  const given = GoodsPicker.own(world, 'You give');
  const wanted = wishList(world);
  const summary = make('span');
  const standing = row(summary, button('Withdraw', withdraw));
  standing.hidden = true;
  const offering = form('stack', offer, name, given.element, wanted.element, submit('Offer'));
  const drawer = new Drawer(world, 'Trade', 'T', offering, standing);
  drawer.onOpen = wanted.load;
  let offerId = '';

  addPlayerAction(world, 'Trade', (player) => {
    name.value = player.name;
    return drawer.open();
  });
  world.on('M2C_TradeAnswered', (answer) => {
    if (answer.offerId === offerId) standing.hidden = true;
    if (answer.isAccepted) toast(`${answer.byName} accepted your offer`, 'gold');
    else toast(`${answer.byName} did not take your offer`);
  });
  showOffers(world);

  async function offer() {
    const to = name.value.trim();
    const { gold, items } = wanted.chosen();
    const terms = termsOf(describe(given.chosen), describe({ gold, items }));
    // Even an offer that fails replaces the former.
    standing.hidden = true;
    const kinds = items.length > 0 && { wantedKinds: items.map((item) => item.kind) };
    const request = { name: to, give: given.goods, want: { gold }, ...kinds };
    ({ offerId } = await session.request('C2M_OfferTrade', request));
    offering.reset();
    summary.textContent = `Offered ${to} ${terms}`;
    standing.hidden = false;
  }

  async function withdraw() {
    await session.request('C2M_OfferTrade');
    standing.hidden = true;
  }
}

/**
 * Lets the player ask for gold, and for items of any kind.
 * @param {World} world
 */
function wishList(world) {
  const price = amountField('price', 'The gold that you want');
  const element = pickerFrame('You want');
  element.append(amountRow(0, 'Gold', price));
  /** @type {Map<Item, HTMLInputElement>} */
  const counts = new Map();
  return {
    element,
    async load() {
      // The sample game of release 0.1.0 knows no wishes by kind.
      if (!world.session.schema.has('C2M_ListItemKinds')) return;
      const { kinds, slots } = await catalogueOf(world);
      if (counts.size > 0) return;
      for (const { id: kind, name } of kinds) {
        const input = amountField(`wanted-${kind}`, `${name} that you want`);
        input.max = String(slots);
        counts.set({ id: '', kind, name }, input);
        element.append(amountRow(kind, name, input));
      }
    },
    /** @returns {Required<import('./goods.js').Bag>} */
    chosen: () => ({
      gold: String(Number(price.value)),
      items: [...counts].flatMap(([item, { value }]) => Array(Number(value)).fill(item)),
    }),
  };
}

/** @param {World} world */
function showOffers(world) {
  const { session } = world;
  const card = new Card('offer');
  world.watch(
    () => world.own('offer'),
    (offer) => {
      if (!offer?.id) return card.hide();
      const offerId = offer.id;
      const given = describe({ gold: offer.give?.gold, items: offer.items });
      // Another client may ask for items by their ids.
      const named = (offer.want?.itemIds ?? []).map(
        (/** @type {string} */ id) =>
          world.own('bag')?.items.find((/** @type {Item} */ item) => item.id === id) ?? {
            kind: 0,
            name: 'an item that you lack',
          },
      );
      const items = [...named, ...(offer.wantedItems ?? [])];
      const terms = termsOf(given, describe({ gold: offer.want?.gold, items }));
      card.show(`${offer.fromName} offers ${terms}.`, {
        Accept: async () => {
          await session.request('C2M_AcceptTrade', { offerId });
          toast(`Traded with ${offer.fromName}`, 'gold');
        },
        Decline: () => card.decline(session, 'C2M_DeclineTrade', { offerId }),
      });
    },
  );
}

/**
 * @param {string} given
 * @param {string} wanted
 */
function termsOf(given, wanted) {
  return `${given || 'nothing'} for ${wanted || 'nothing'}`;
}
