"""What must hold of every page in every state, at each size and in both themes."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.visitor import DESKTOP, SIDEWAYS, UPRIGHT

VIEWS = [(UPRIGHT, "light"), (SIDEWAYS, "dark"), (DESKTOP, "dark"), (DESKTOP, "light")]

_OVERFLOW = """async () => {
  await new Promise(requestAnimationFrame);
  return document.documentElement.scrollWidth - innerWidth;
}"""

# A change of theme fades some colours in, and an element's fade starts its children's.
_END_FADES = """() => {
  const fades = () => document.getAnimations().filter((one) => one instanceof CSSTransition);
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


def audit(visitor, state):
    """Nothing runs off the side of the screen, and axe-core finds nothing serious."""
    page = visitor.page
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for size, theme in VIEWS:
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(_OVERFLOW) <= 0, (state, size)
        page.evaluate(_END_FADES)
        assert page.evaluate(_SERIOUS) == [], (state, size, theme)


def overlap(one, other):
    """The area that two elements share on the screen, in whole square pixels."""
    a, b = one.bounding_box(), other.bounding_box()
    width = min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"])
    height = min(a["y"] + a["height"], b["y"] + b["height"]) - max(a["y"], b["y"])
    return int(max(width, 0) * max(height, 0))
