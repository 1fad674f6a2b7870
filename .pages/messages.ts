/** Extracts the scripts' messages into a gettext template. */

import { GettextExtractor, JsExtractors } from "gettext-extractor";

/** The functions of i18n.ts and i18n-jsx.tsx, with the positions of their arguments. */
const KEYWORDS = {
  gettext: { text: 0 },
  gettextJsx: { text: 0 },
  ngettext: { text: 0, textPlural: 1 },
  pgettext: { context: 0, text: 1 },
  npgettext: { context: 0, text: 1, textPlural: 2 },
};
const COMMENTS = { otherLineLeading: true, sameLineLeading: true, regex: /^(Translators: .*)/ };

/** It has no dates or line numbers, so it changes only when a message does. */
export function catalogueOf(scripts: string[]) {
  const extractor = new GettextExtractor();
  const parser = extractor.createJsParser(
    Object.entries(KEYWORDS).map(([name, positions]) =>
      JsExtractors.callExpression(name, { arguments: positions, comments: COMMENTS })
    ),
  );
  for (const script of scripts) parser.parseFile(script);
  return extractor.getPotString().split("\n\n").map((entry) => {
    const lines = entry.replace(/^(#: .*):\d+$/gm, "$1").split("\n");
    const isRepeat = (line: string, index: number) => line[0] === "#" && line === lines[index - 1];
    const text = lines.filter((line, index) => !isRepeat(line, index)).join("\n");
    // With this flag, msgfmt checks that a translation keeps the placeholders.
    return text.includes("%(") ? text.replace(/^msg/m, "#, python-format\nmsg") : text;
  }).join("\n\n");
}
