"""The house rules, contact and privacy pages, which an admin writes as Django's flat pages."""
