/**
 * A translated sentence with elements in it. A placeholder's value may be an element, and a tag in
 * the message stands for the element of that name. Values are never read as markup.
 *
 *     gettextJsx("<a>Sign in</a> to race %(name)s.", { a: <a href={url} />, name })
 */

import { cloneElement, type VNode } from "preact";
import { catalogue, formatValue, type Placeholders } from "./i18n.ts";

/** Any message may use these tags. */
const STANDARD_TAGS = {
  b: <b />,
  code: <code translate={false} />,
  kbd: <kbd translate={false} />,
};

type Tags<Message extends string> = Message extends `${string}</${infer Tag}>${infer Rest}`
  ? Exclude<Tag, keyof typeof STANDARD_TAGS> | Tags<Rest>
  : never;

type Values<Message extends string> = [Placeholders<Message> | Tags<Message>] extends [never] ? []
  : [values: Record<Placeholders<Message>, VNode | string | number> & Record<Tags<Message>, VNode>];

export function gettextJsx<Message extends string>(message: Message, ...[given]: Values<Message>) {
  const values: Record<string, VNode | string | number> = { ...STANDARD_TAGS, ...given };
  // Splitting on a pattern with a group leaves that group's matches at the odd positions.
  const withValues = (text: string) =>
    text.split(/%\((\w+)\)s/).map((part, index) => {
      if (index % 2 === 0) return part;
      const value = values[part];
      return typeof value === "object" ? value : formatValue(value);
    });
  const parts = catalogue.gettext(message).split(/(<\w+>.*?<\/\w+>)/).map((part) => {
    const [, tag, text] = /^<(\w+)>(.*)<\/\w+>$/.exec(part) ?? [];
    return tag ? cloneElement(values[tag] as VNode, {}, withValues(text)) : withValues(part);
  });
  return <>{parts}</>;
}
