"""What must hold of every page in every state, at each size and in both themes."""

import json

from axe_playwright_python.sync_playwright import Axe

from tests.browser.visitor import DESKTOP, SIDEWAYS, UPRIGHT

# The first two have both themes and the most unlike sizes, and axe always runs on them. It is slow,
# so it runs on the others only if they show it something new.
VIEWS = [(UPRIGHT, "light"), (DESKTOP, "dark"), (SIDEWAYS, "dark"), (DESKTOP, "light")]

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

# Each element that is shown, with whether it scrolls. For text, also its look, which is its colour
# and grounds, and its place, which is the chain of tags and classes that leads to it.
_SHOWN = """() => {
  const chain = (link) => {
    const known = new Map([[null, ""]]);
    return function of(element) {
      if (!known.has(element)) known.set(element, of(element.parentElement) + link(element));
      return known.get(element);
    };
  };
  const placeOf = chain(({ tagName, id, classList }) => `/${tagName}#${id}.${classList}`);
  const groundOf = chain((element) => {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const own = [backgroundColor, backgroundImage, opacity].join();
    return own === "rgba(0, 0, 0, 0),none,1" ? "" : `/${own}`;
  });
  const [elements, texts] = [[], []];
  window.texts = [];
  document.body.querySelectorAll(":not(svg *), text").forEach((element, index) => {
    if (!element.checkVisibility({ visibilityProperty: true })) return;
    const { color, fontSize, fontWeight, overflow } = getComputedStyle(element);
    const overflows = () =>
      element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
    elements.push(/auto|scroll/.test(overflow) && overflows() ? `${index} scrolls` : index);
    const hasText = element.matches("input, select, textarea") ||
      [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (!hasText) return;
    const isLarge = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.67 : 24);
    texts.push([[element.tagName, color, isLarge, groundOf(element)].join(), placeOf(element)]);
    window.texts.push(element);
  });
  return JSON.stringify([elements, texts]);
}"""

# What is serious, and which of the `new` texts need no second look: those that pass, and those on
# a picture, which axe cannot judge. One that was covered, as by a dialog, is not among them.
# A rule has one impact, so the milder rules need not run. Preloading copies imported stylesheets
# into the page, which its security policy refuses.
_AXE = """async (question) => {
  const { newTexts, onlyColours } = JSON.parse(question);
  texts.forEach((text, index) => text.toggleAttribute("data-new", newTexts.includes(index)));
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-new]" }] });
  const spared = axe._audit.rules.filter(({ impact, tags }) =>
    ["minor", "moderate"].includes(impact) || onlyColours && !tags.includes("cat.color"));
  const rules = Object.fromEntries(spared.map(({ id }) => [id, { enabled: false }]));
  const { violations, passes, incomplete } =
    await axe.run({ rules, preload: false, selectors: false, elementRef: true });
  const contrasts = (results) => results.find(({ id }) => id === "color-contrast")?.nodes ?? [];
  const isOnAPicture = ({ any }) => /bgGradient|bgImage/.test(any[0]?.data?.messageKey);
  const done = [...contrasts(passes), ...contrasts(incomplete).filter(isOnAPicture)];
  return JSON.stringify([
    violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id} ${html}: ${failureSummary}`)),
    done.map(({ element }) => texts.indexOf(element)),
  ]);
}"""

_audited_looks = set()
_audited_texts = [set() for _ in VIEWS]


def audit(visitor, state):
    """Nothing runs off the side of the screen, and axe-core finds nothing serious.

    Contrast is most of axe's work, so a text is measured once for each view, look and place.
    """
    page = visitor.page
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    audited = set()
    for view, (size, theme) in enumerate(VIEWS):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(_OVERFLOW) <= 0, (state, size)
        page.evaluate(_END_FADES)
        elements, texts = json.loads(page.evaluate(_SHOWN))
        looks, is_as_before = {look for look, _ in texts}, audited.issuperset(elements)
        if view < 2 or not (is_as_before and _audited_looks >= looks):
            serious = _ask_axe(page, [*map(tuple, texts)], _audited_texts[view], is_as_before)
            assert serious == [], (state, size, theme)
            audited.update(elements)
            _audited_looks.update(looks)


def _ask_axe(page, texts, audited_texts, only_colours):
    new = [index for index, text in enumerate(texts) if text not in audited_texts]
    question = json.dumps({"newTexts": new, "onlyColours": only_colours})
    serious, done = json.loads(page.evaluate(_AXE, question))
    if not serious:
        audited_texts.update(texts[index] for index in done)
    return serious


def overlap(one, other):
    """The area that two elements share on the screen, in whole square pixels."""
    a, b = one.bounding_box(), other.bounding_box()
    width = min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"])
    height = min(a["y"] + a["height"], b["y"] + b["height"]) - max(a["y"], b["y"])
    return int(max(width, 0) * max(height, 0))
