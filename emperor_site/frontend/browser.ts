/** Tells a browser that it is too old, or makes up for what it lacks or imposes. */

/** What the rules with `:has()` ask about. */
const WATCHED = ["open", "data-scene", "data-field"];

// Safari has had these since 15.4, Chrome since 98 and Firefox since 98.
if (typeof structuredClone === "undefined" || typeof HTMLDialogElement === "undefined") {
  const warning = document.createElement("p");
  warning.textContent = document.currentScript?.dataset.tooOld ?? "";
  // The stylesheets may be beyond it too.
  warning.style.cssText = "position: relative; z-index: 99; margin: 0; padding: 1em; " +
    "background: #f0c45a; color: #000; font: bold 18px sans-serif";
  warning.setAttribute("role", "alert");
  document.body.insertBefore(warning, document.body.firstChild);
} else if (!CSS.supports("selector(:has(a))")) {
  const script = document.createElement("script");
  script.src = document.currentScript?.dataset.has ?? "";
  script.onload = () =>
    Reflect.get(globalThis, "cssHasPseudo")(document, { observedAttributes: WATCHED });
  document.head.append(script);
}

// A dark mode that cannot be declined darkens even the system's own colours, which gives it away.
const probe = document.body.appendChild(document.createElement("i"));
probe.style.cssText = "background: Canvas; color-scheme: only light; forced-color-adjust: none";
const isDarkened = getComputedStyle(probe).backgroundColor !== "rgb(255, 255, 255)";
document.body.classList.toggle("forced-dark", isDarkened && !matchMedia("(forced-colors)").matches);
probe.remove();
