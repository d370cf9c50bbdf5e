import { make } from '../page/dom.js';
import { addDrawer } from './drawer.js';

/** @param {import('../page/world.js').World} world */
export function addLeaderboard(world) {
  const list = make('ol');
  const refresh = async () => {
    /** @type {{name: string, kills: string}[]} */
    const scores = (await world.session.request('C2G_Leaderboard')).scores;
    const rows = scores.map(({ name, kills }, i) =>
      make('li', { className: 'row' }, make('span', {}, `${i + 1}. ${name}`), make('b', {}, kills)),
    );
    const nobody = make('li', { className: 'quiet' }, 'Nobody has slain a monster yet.');
    list.replaceChildren(...(rows.length > 0 ? rows : [nobody]));
  };
  addDrawer(world, 'Leaders', refresh).append(make('b', {}, 'Most monsters slain'), list);
}
