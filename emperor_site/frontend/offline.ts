/** Installs the worker that answers for the site while it cannot be reached. It needs HTTPS. */

// A private window refuses, and then shows the browser's own page when it is offline.
navigator.serviceWorker?.register("/worker.js").catch(() => {});
