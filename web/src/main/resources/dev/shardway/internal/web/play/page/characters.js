import { busy, find, make, showScreen } from './dom.js';

/** @import { Session } from '../client/index.js' */
/** @import { Character } from '../client/session.js' */

/**
 * @param {Session} session
 * @param {Map<number, string>} classes gets the classes' names
 */
export function showCharacters(session, classes) {
  showScreen('characters');
  const card = find('#characters');
  const list = find('#characters ul');
  const form = find('#create', HTMLFormElement);
  const name = find('#create [name=name]', HTMLInputElement);
  const choices = find('#create .choices');
  form.hidden = true;
  find('#log-out').onclick = () => session.close();
  form.onsubmit = (event) => {
    event.preventDefault();
    busy(card, async () => {
      await session.createCharacter(name.value.trim(), Number(new FormData(form).get('class')));
      name.value = '';
      await refresh();
    });
  };
  busy(card, refresh);

  async function refresh() {
    const roster = await session.characters();
    for (const each of roster.classes) classes.set(each.id, each.name);
    list.replaceChildren(...roster.characters.map(rowOf));
    choices.replaceChildren(
      ...roster.classes.map((each, i) => {
        const radio = { type: 'radio', name: 'class', value: String(each.id), checked: i === 0 };
        return make('label', {}, make('input', radio), each.name);
      }),
    );
    form.hidden = roster.characters.length >= roster.slots;
    if (roster.characters.length === 0) name.focus();
  }

  /** @param {Character} character */
  function rowOf({ id, name, classId }) {
    const remove = make('button', { className: 'plain' }, 'Delete');
    remove.onclick = () => {
      if (remove.textContent === 'Delete') remove.textContent = 'Delete for good?';
      else busy(card, () => session.deleteCharacter(id).then(refresh));
    };
    remove.onblur = () => remove.replaceChildren('Delete');
    const enter = () => busy(card, () => session.enter(id));
    return make(
      'li',
      { className: 'row' },
      make(
        'div',
        {},
        make('b', {}, name),
        make('span', { className: 'quiet' }, classes.get(classId) ?? ''),
      ),
      remove,
      make('button', { className: 'primary', onclick: enter }, 'Play'),
    );
  }
}
