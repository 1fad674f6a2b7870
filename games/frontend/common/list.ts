/** A list whose entries are kept from one drawing to the next, and with them focus and selection. */

import { find } from "@/emperor_site/frontend/dom.js";

/** @template Item */
export class List {
  /** How many entries all lists have made. */
  static made = 0;
  /** @type {Map<string | number, HTMLElement>} */
  #entries = new Map();
  /** @type {WeakMap<Element, Item>} */
  #items = new WeakMap();
  #list;
  #model;
  #keyOf;

  /**
   * @param {HTMLElement} list Holds only a `<template>` of one entry.
   * @param {(item: Item) => string | number} keyOf
   */
  constructor(list, keyOf) {
    const template = /** @type {HTMLTemplateElement} */ (find("template", list));
    template.remove();
    this.#list = list;
    this.#model = find("*", template.content);
    this.#keyOf = keyOf;
  }

  /**
   * @param {Item[]} items
   * @param {(entry: HTMLElement, item: Item, before?: Item) => void} describe
   */
  show(items, describe) {
    const keys = new Set(items.map(this.#keyOf));
    for (const [key, entry] of this.#entries) {
      if (keys.has(key)) continue;
      entry.remove();
      this.#entries.delete(key);
    }
    items.forEach((item, index) => {
      const key = this.#keyOf(item);
      const entry = this.#entries.get(key) ?? this.#make();
      const occupant = this.#list.children[index] ?? null;
      if (occupant !== entry) this.#list.insertBefore(entry, occupant);
      describe(entry, item, this.#items.get(entry));
      this.#entries.set(key, entry);
      this.#items.set(entry, item);
    });
  }

  /**
   * @param {string} selector Of a button in each entry.
   * @param {(item: Item) => void} action
   */
  onPress(selector, action) {
    this.#list.addEventListener("click", ({ target }) => {
      const entry = target instanceof Element && target.closest(selector)?.closest("li");
      const item = entry && this.#items.get(entry);
      if (item) action(item);
    });
  }

  #make() {
    List.made++;
    return document.importNode(this.#model, true);
  }
}

/** @type {<Item extends {player: string}>(item: Item) => string} */
export const byPlayer = ({ player }) => player;
