"""Django's admin site, with a home page that tells how the site is."""
