"""What must hold of every page in every state, at each size and in both themes."""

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

# A rule has one impact, so the milder rules need not run. Preloading copies imported stylesheets
# into the page, which its security policy refuses.
_SERIOUS = """async () => {
  const mild = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`));
}"""

# The elements that are shown, with whether they scroll; and the looks of text, with its grounds.
_SHOWN = """() => {
  const groundOf = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const own = [backgroundColor, backgroundImage, opacity].join();
    return groundOf(element.parentElement) + (own === "rgba(0, 0, 0, 0),none,1" ? "" : `/${own}`);
  };
  const [elements, looks] = [[], new Set()];
  document.body.querySelectorAll(":not(svg *)").forEach((element, index) => {
    if (!element.checkVisibility({ visibilityProperty: true })) return;
    const { color, fontSize, fontWeight, overflow } = getComputedStyle(element);
    const overflows = () =>
      element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
    elements.push(/auto|scroll/.test(overflow) && overflows() ? `${index} scrolls` : index);
    const hasText = element.matches("input, select, textarea") ||
      [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const isLarge = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.67 : 24);
    if (hasText) looks.add([element.tagName, color, isLarge, groundOf(element)].join());
  });
  return [elements.join(";"), [...looks]];
}"""
_audited_looks = set()


def audit(visitor, state):
    """Nothing runs off the side of the screen, and axe-core finds nothing serious."""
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
        elements, looks = page.evaluate(_SHOWN)
        elements = set(elements.split(";"))
        if view < 2 or not (audited >= elements and _audited_looks.issuperset(looks)):
            assert page.evaluate(_SERIOUS) == [], (state, size, theme)
            audited |= elements
            _audited_looks.update(looks)


def overlap(one, other):
    """The area that two elements share on the screen, in whole square pixels."""
    a, b = one.bounding_box(), other.bounding_box()
    width = min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"])
    height = min(a["y"] + a["height"], b["y"] + b["height"]) - max(a["y"], b["y"])
    return int(max(width, 0) * max(height, 0))
