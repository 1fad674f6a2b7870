"""Each feature is a Django app, with its own routes, templates and scripts."""
