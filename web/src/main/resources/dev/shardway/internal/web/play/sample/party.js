import { attempt, button, find, make, toast } from '../page/dom.js';
import { addDrawer } from './drawer.js';

/** @param {import('../page/world.js').World} world */
export function addParty(world) {
  const { session, controls } = world;
  const component = (/** @type {string} */ name) => session.view.self?.components.get(name);
  const name = make('input', { placeholder: 'Character', required: true, autocomplete: 'off' });
  const form = make('form', { className: 'row' }, name, make('button', {}, 'Invite'));
  const members = make('ul');
  const actions = make(
    'div',
    { className: 'row' },
    button('To the dungeon', () => session.request('C2M_EnterPartyDungeon')),
    button('Leave', () => session.request('C2M_LeaveParty')),
  );
  addDrawer(world, 'Party').append(make('b', {}, 'Party'), members, form, actions);
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      const guest = name.value.trim();
      await session.request('C2M_Invite', { name: guest });
      form.reset();
      toast(`Invited ${guest}`);
    });
  };
  world.watch(
    () => controls.target,
    (target) => {
      if (target?.kind === 'PLAYER') name.value = target.name;
    },
  );
  world.watch(
    () => component('party'),
    (party) => {
      /** @type {{name: string}[]} */
      const all = party?.members ?? [];
      members.replaceChildren(...all.map((member) => make('li', {}, member.name)));
      members.hidden = actions.hidden = all.length === 0;
    },
  );

  const card = find('#left').appendChild(make('section', { id: 'invitation', className: 'panel' }));
  world.watch(
    () => component('invitation'),
    (invitation) => {
      card.hidden = !invitation?.from;
      const accept = button('Join', () => session.request('C2M_AcceptInvitation'), 'primary');
      const ignore = button('Ignore', () => card.setAttribute('hidden', ''));
      card.replaceChildren(
        make('p', {}, `${invitation?.from} invites you to a party.`),
        make('div', { className: 'row' }, accept, ignore),
      );
    },
  );
}
