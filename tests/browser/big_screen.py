"""What must hold of the big screen in every scene."""

from playwright.sync_api import expect

TV = {"width": 1280, "height": 720}

# The text that is shown though it lies off the screen, is cut off, or is too small to read
# across a room.
MISFITS = """() => [...document.querySelectorAll("main :not(.unseen, .board *, svg *)")]
  .filter((one) => one.checkVisibility({ visibilityProperty: true }))
  .filter((one) => [...one.childNodes].some((node) => node instanceof Text && node.data.trim()))
  .filter((one) => {
    const { top, left, bottom } = one.getBoundingClientRect();
    const isSmall = parseFloat(getComputedStyle(one).fontSize) < innerHeight / 45;
    const room = one.closest(".fitted"), words = room?.firstElementChild;
    const isCutOff = words?.offsetHeight > room?.clientHeight
      || words?.scrollWidth > room?.clientWidth;
    const isOffScreen = top < 0 || left < 0 || left > innerWidth || bottom > innerHeight;
    return isSmall || isCutOff || isOffScreen;
  })
  .map((one) => one.textContent)"""
SCROLLS = """({ scrollWidth, scrollHeight } = document.documentElement) =>
  scrollWidth > innerWidth || scrollHeight > innerHeight"""


def shows(screen, scene):
    page = screen.page
    expect(page.locator("body")).to_have_attribute("data-scene", scene)
    page.evaluate("document.getAnimations().forEach((one) => one.cancel())")
    assert (page.evaluate(MISFITS), page.evaluate(f"({SCROLLS})()")) == ([], False), scene
