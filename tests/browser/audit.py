"""What must hold of every page in every state, on a phone and a desktop, and in both themes."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.visitor import DESKTOP, SIDEWAYS, UPRIGHT

VIEWS = [(UPRIGHT, "light"), (DESKTOP, "dark")]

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

# A link in a sentence is as large as its words. A label is part of its field's target, and so is
# whatever a control's ::after is stretched over. Ten columns of cards cannot be 44 px on a phone,
# and Swagger UI and Django's admin have their own styles.
_SMALL_TARGETS = """() => {
  const scope = document.querySelector("dialog:modal") ?? document;
  const isInSentence = (link) => getComputedStyle(link).display === "inline" &&
    link.parentElement.textContent.trim() !== link.textContent.trim();
  const isStretched = (control) => getComputedStyle(control, "::after").position === "absolute";
  return [...scope.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .filter((control) => !control.closest("[inert], .unseen, .card-table, #swagger-ui"))
    .filter((control) => !isInSentence(control))
    .flatMap((control) => {
      const parts = [control, ...control.labels ?? []];
      if (isStretched(control) && control.offsetParent) parts.push(control.offsetParent);
      const sides = parts.map((part) => Math.min(part.offsetWidth, part.offsetHeight));
      return Math.max(...sides) < 44 ? `${sides[0]} px: ${control.outerHTML.slice(0, 120)}` : [];
    });
}"""

_AXE_OPTIONS = {
    "resultTypes": ["violations"],
    "preload": False,  # it would copy stylesheets into the page, against its security policy
    "checks": {"color-contrast": {"options": {"ignoreLength": True}}},  # single digits too
}


def audit(visitor, state):
    """Nothing runs off the side of the screen, targets are 44 px, and axe finds nothing serious."""
    page = visitor.page
    page.wait_for_load_state()
    page.evaluate(_SHOW_CARDS, False)
    page.set_viewport_size(SIDEWAYS)
    assert page.evaluate(_OVERFLOW) <= 0, (state, SIDEWAYS)
    for size, theme in VIEWS:
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(_OVERFLOW) <= 0, (state, size)
        page.evaluate(_END_FADES)
        assert _serious_faults(page) == [], (state, size, theme)
        if not visitor.path.startswith("/admin/"):
            assert page.evaluate(_SMALL_TARGETS) == [], (state, size)
    page.emulate_media(color_scheme="light")
    page.evaluate(_SHOW_CARDS, True)


def _serious_faults(page):
    return [
        f"{rule['id']} {node['html']}: {node['failureSummary']}"
        for rule in Axe().run(page, options=_AXE_OPTIONS).response["violations"]
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]


def overlap(one, other):
    """The area that two elements share on the screen, in whole square pixels."""
    a, b = one.bounding_box(), other.bounding_box()
    width = min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"])
    height = min(a["y"] + a["height"], b["y"] + b["height"]) - max(a["y"], b["y"])
    return int(max(width, 0) * max(height, 0))


_COVERED = """async (panel, selector) => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const a = panel.getBoundingClientRect();
  return [...document.querySelectorAll(selector)].filter((other) => {
    const b = other.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).map((other) => other.dataset.card || other.id || other.className);
}"""


def covered_by(panel, selector):
    """The elements of `selector` that lie under `panel`, once the table has made way for it."""
    return panel.evaluate(_COVERED, selector)
