"""Which Chromium the tests run, and how it is spared work that no test looks at."""

import shutil

# The headless shell is Chromium without its windows and toolbars, and takes half the time.
_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]

# Of two lists of features only the later counts, so these repeat what we need of Playwright's.
_FEATURES_ON = ["CDPScreenshotNewSurface", "NetworkServiceInProcess2"]
_FEATURES_OFF = [
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "RenderDocument",  # builds a tab's frame anew for every page
    "SpareRendererForSitePerProcess",
    "ThirdPartyStoragePartitioning",
]

ARGUMENTS = [
    "--disable-gpu",
    "--in-process-gpu",
    f"--enable-features={','.join(_FEATURES_ON)}",
    f"--disable-features={','.join(_FEATURES_OFF)}",
    # No page lives long enough to repay optimising its code, or collecting its garbage often.
    "--js-flags=--no-turbofan --no-maglev --single-threaded --min-semi-space-size=64",
]
# With no memory for pixels, pages are laid out and take input as ever, but screenshots are blank.
WITHOUT_PIXELS = "--force-gpu-mem-available-mb=0"


def find():
    return next(filter(None, map(shutil.which, _NAMES)), None)
