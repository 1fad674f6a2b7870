/** A list whose entries are kept from one drawing to the next, and with them focus and selection. */

import { find } from "@/emperor_site/frontend/dom.ts";

export class List<Item> {
  /** How many entries all lists have made. */
  static made = 0;
  #entries: Map<string | number, HTMLElement> = new Map();
  #items: WeakMap<Element, Item> = new WeakMap();
  #list;
  #model;
  #keyOf;

  /** @param list Holds only a `<template>` of one entry. */
  constructor(list: HTMLElement, keyOf: (item: Item) => string | number) {
    const template = (find("template", list)) as HTMLTemplateElement;
    template.remove();
    this.#list = list;
    this.#model = find("*", template.content);
    this.#keyOf = keyOf;
  }

  show(items: Item[], describe: (entry: HTMLElement, item: Item, before?: Item) => void) {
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

  /** @param selector Of a button in each entry. */
  onPress(selector: string, action: (item: Item) => void) {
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

export const byPlayer = <Item extends { player: string }>({ player }: Item): string => player;
