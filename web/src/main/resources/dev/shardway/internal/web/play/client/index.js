import { askRealm, Dialer } from './dialer.js';
import { Session } from './session.js';

export { Entity } from './entity.js';
export { headingOf } from './motion.js';
export { RequestError, Schema } from './schema.js';
export { Session };

/** @import { Settings } from './dialer.js' */

/** The way into a Shardway cluster at protocol level 1, over WebSocket. See docs/web.md. */
export class Client {
  /** @type {Settings} */
  #settings;

  /** @param {Pick<Settings, 'schema' | 'realms'> & Partial<Settings>} settings */
  constructor(settings) {
    if (!settings.realms?.length) throw new TypeError('realms must name at least one Realm');
    const defaults = { timeout: 15_000, resumeFor: 60_000, messagesPerSecond: 45, release: 0 };
    this.#settings = { ...defaults, ...settings };
  }

  /** The protocol levels, the patch address and the oldest asset release. */
  hello() {
    return askRealm(this.#settings, 'C2R_Hello', {});
  }

  /**
   * @param {string} account
   * @param {string} password
   */
  async register(account, password) {
    await askRealm(this.#settings, 'C2R_Register', { account, password });
  }

  /**
   * @param {string} account
   * @param {string} password
   */
  async logIn(account, password) {
    const dialer = new Dialer(this.#settings, account);
    return new Session(this.#settings, dialer, await dialer.logIn(password));
  }
}
