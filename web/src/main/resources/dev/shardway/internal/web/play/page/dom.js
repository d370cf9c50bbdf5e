// Users' text reaches the page only as text nodes: nothing here, or elsewhere, parses HTML.

const TOAST_MILLIS = 4000;
const MOST_TOASTS = 4;

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type] tells the type checker what it is
 * @returns {T}
 */
export function find(selector, _type) {
  const found = document.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} action what it throws is shown to the player
 * @param {string} className
 */
export function button(label, action, className = '') {
  return make('button', { type: 'button', className, onclick: () => attempt(action) }, label);
}

/**
 * Spares the layout a change that changes nothing.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} name */
export function showScreen(name) {
  const template = find(`#${name}-screen`, HTMLTemplateElement);
  find('main').replaceChildren(template.content.cloneNode(true));
}

/**
 * @param {string} text
 * @param {string} className
 */
export function toast(text, className = '') {
  const toasts = find('#toasts');
  const line = toasts.appendChild(make('p', { className }, text));
  if (toasts.children.length > MOST_TOASTS) toasts.children[0].remove();
  setTimeout(() => line.remove(), TOAST_MILLIS + 40 * text.length);
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(reasonOf(error), 'problem');
  }
}

/**
 * Disables a card's buttons while the action runs, and shows in the card what it throws.
 * @param {Element} card
 * @param {() => Promise<unknown>} action
 */
export async function busy(card, action) {
  const buttons = [...card.querySelectorAll('button')];
  const problem = /** @type {Element} */ (card.querySelector('.problem'));
  problem.textContent = '';
  for (const each of buttons) each.disabled = true;
  try {
    await action();
  } catch (error) {
    problem.textContent = reasonOf(error);
  }
  for (const each of buttons) each.disabled = false;
}
