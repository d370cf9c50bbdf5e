import { button, find, make } from '../page/dom.js';

/**
 * A panel above the dock, with a button and a key that open it. One is open at a time.
 * @param {import('../page/world.js').World} world
 * @param {string} title its first letter is the key
 * @param {() => unknown} opened
 */
export function addDrawer(world, title, opened = () => {}) {
  const panel = make('section', {
    id: title.toLowerCase(),
    className: 'panel drawer',
    hidden: true,
  });
  const toggle = button(title, () => {
    const opens = panel.hidden;
    for (const each of document.querySelectorAll('.drawer')) each.setAttribute('hidden', '');
    for (const each of document.querySelectorAll('#dock nav button')) each.ariaPressed = null;
    panel.hidden = !opens;
    toggle.ariaPressed = String(opens);
    return opens && opened();
  });
  toggle.title = `Key ${title[0]}`;
  world.controls.shortcuts.set(`Key${title[0]}`, () => toggle.click());
  find('#dock').prepend(panel);
  find('#dock nav').prepend(toggle);
  return panel;
}
