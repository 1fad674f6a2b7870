"""What must hold of every page in every state, at each size and in both themes."""

import json

from axe_playwright_python.sync_playwright import Axe

from tests.browser.visitor import DESKTOP, SIDEWAYS, UPRIGHT

# The first two have both themes and the most unlike sizes, so the others seldom show anything new.
VIEWS = [(UPRIGHT, "light"), (DESKTOP, "dark"), (SIDEWAYS, "dark"), (DESKTOP, "light")]

# Cards are most of a page's elements. They hold no text, and their pile speaks for them.
_SHOW_CARDS = """(show) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".card-table .pile > * { display: none }");
  document.adoptedStyleSheets = show ? [] : [sheet];
}"""

_OVERFLOW = """async () => {
  await new Promise(requestAnimationFrame);
  return document.documentElement.scrollWidth - innerWidth;
}"""

# Things fade in, as do colours with a change of theme, and an element's fade starts its children's.
_END_FADES = """() => {
  const fades = () => document.getAnimations().filter(({ playState, effect }) =>
    playState === "running" && effect.getTiming().iterations < Infinity);
  while (fades().length) fades().forEach((fade) => fade.finish());
}"""

# Each element that is shown, with whether it scrolls, and the look of each text. That is all that
# its contrast depends on: its ink, its size, and the paint of whatever holds it or overlaps it.
_SHOWN = """() => {
  const shown = [...document.querySelectorAll("html, body, body :not(svg *), text")]
    .map((element, index) => ({ element, index }))
    .filter(({ element }) => element.checkVisibility({ visibilityProperty: true }))
    .map(({ element, index }) => {
      const style = getComputedStyle(element);
      const paint = [style.backgroundColor, style.backgroundImage, style.opacity].join();
      return { element, index, style, paint, box: element.getBoundingClientRect() };
    });
  const scrolls = ({ element, style }) => /auto|scroll/.test(style.overflow) &&
    (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);

  const painted = shown.filter(({ paint }) => paint !== "rgba(0, 0, 0, 0),none,1");
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const lookOf = ({ element, style, box }) => [
    element.tagName,
    style.color,
    style.textShadow,
    parseFloat(style.fontSize) >= (style.fontWeight >= 700 ? 18.67 : 24),
    ...painted.filter((one) => one.element.contains(element) || meet(one.box, box))
      .map(({ paint }) => paint),
  ].join();

  const inUse = document.querySelector(":modal") ?? document.body;
  const hasText = (element) => element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  const texts = shown.filter(({ element, box }) =>
    box.width > 1 && inUse.contains(element) && hasText(element) && !element.closest(":disabled"));
  window.texts = texts.map(({ element }) => element);
  return JSON.stringify([
    shown.map((one) => scrolls(one) ? `${one.index} scrolls` : one.index),
    texts.map(lookOf),
  ]);
}"""

# axe judges nothing that is not displayed, yet is slow to walk through it. So that is taken out,
# and a last rule puts it back before the page's own scripts have had a turn.
# Preloading would make a rule wait, and copy stylesheets into the page against its security policy.
_SET_UP_AXE = """() => {
  const undisplayed = (one) =>
    getComputedStyle(one).display === "none" ? [one] : [...one.children].flatMap(undisplayed);
  const markFor = (one) => one.id ? one.cloneNode() : new Comment(); // others may name the id
  let swaps = [];
  window.takeOutTheUndisplayed = () => {
    swaps = undisplayed(document.body).map((one) => [one, markFor(one)]);
    for (const [one, mark] of swaps) one.replaceWith(mark);
  };
  const putBack = () => {
    for (const [one, mark] of swaps) mark.replaceWith(one);
    return true;
  };
  const tags = ["cat.color"]; // so that it is never spared
  const { options } = axe._audit.checks["color-contrast"];
  axe.configure({
    checks: [
      { id: "color-contrast", options: { ...options, ignoreLength: true } },
      { id: "put-back", evaluate: putBack },
    ],
    rules: [
      { id: "color-contrast", selector: "[data-new]", preload: false },
      { id: "put-back", selector: "html", excludeHidden: false, all: ["put-back"], tags },
    ],
  });
}"""

# What is serious, and which of the new texts axe has measured, or found that it cannot.
# A rule has one impact, so the milder rules need not run.
_AXE = """async (question) => {
  const { newTexts, onlyColours } = JSON.parse(question);
  texts.forEach((text, index) => text.toggleAttribute("data-new", newTexts.includes(index)));
  const spared = axe._audit.rules.filter(({ impact, tags }) =>
    ["minor", "moderate"].includes(impact) || onlyColours && !tags.includes("cat.color"));
  const rules = Object.fromEntries(spared.map(({ id }) => [id, { enabled: false }]));
  takeOutTheUndisplayed();
  const { violations, passes, incomplete } =
    await axe.run({ rules, preload: false, selectors: false, elementRef: true });
  if (!passes.some(({ id }) => id === "put-back")) throw new Error("The page was not put back.");
  const contrasts = [...passes, ...incomplete].filter(({ id }) => id === "color-contrast");
  return JSON.stringify([
    violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id} ${html}: ${failureSummary}`)),
    contrasts.flatMap(({ nodes }) => nodes.map(({ element }) => texts.indexOf(element))),
  ]);
}"""

_measured_looks = set()


def audit(visitor, state):
    """Nothing runs off the side of the screen, and axe-core finds nothing serious.

    Contrast is most of axe's work, so a look is not measured again once it has passed.
    """
    page = visitor.page
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(_SET_UP_AXE)
    page.evaluate(_SHOW_CARDS, False)
    audited = set()
    for view, (size, theme) in enumerate(VIEWS):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(_OVERFLOW) <= 0, (state, size)
        page.evaluate(_END_FADES)
        elements, looks = json.loads(page.evaluate(_SHOWN))
        if view < 2 or {*elements, *looks} - audited - _measured_looks:
            serious = _ask_axe(page, looks, only_colours=audited.issuperset(elements))
            assert serious == [], (state, size, theme)
            audited.update(elements, looks)
    page.evaluate(_SHOW_CARDS, True)


def _ask_axe(page, looks, only_colours):
    new = [looks.index(look) for look in {*looks} - _measured_looks]
    question = json.dumps({"newTexts": new, "onlyColours": only_colours})
    serious, done = json.loads(page.evaluate(_AXE, question))
    if not serious:
        _measured_looks.update(looks[index] for index in done)
    return serious


def overlap(one, other):
    """The area that two elements share on the screen, in whole square pixels."""
    a, b = one.bounding_box(), other.bounding_box()
    width = min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"])
    height = min(a["y"] + a["height"], b["y"] + b["height"]) - max(a["y"], b["y"])
    return int(max(width, 0) * max(height, 0))
