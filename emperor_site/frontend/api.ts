/** What Swagger UI leaves to the page: turning its dark theme on, and naming its controls. */

const NAMES: Record<string, (control: HTMLElement) => string> = {
  ".opblock-body textarea": () => "Request body",
  ".close-modal": () => "Close",
  "[data-param-name] select": (control) => control.closest("tr")?.dataset.paramName ?? "",
};

const dark = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  document.documentElement.classList.toggle("dark-mode", dark.matches);
}

const all = (selector: string) => [...document.querySelectorAll(selector)] as HTMLElement[];

function mendControls() {
  for (const [selector, nameOf] of Object.entries(NAMES)) {
    for (const control of all(selector)) control.ariaLabel = nameOf(control);
  }
  // These scroll, so the keyboard must reach them.
  for (const listing of all(".opblock-body pre")) listing.tabIndex = 0;
}

followTheme();
dark.addEventListener("change", followTheme);
new MutationObserver(mendControls).observe(document.body, { childList: true, subtree: true });
