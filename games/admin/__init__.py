"""What the features' pages in Django admin share.

Admins race too, so each page names the fields, filters and searches that it offers, and shows a
seed, a card or a move only where `visibility.deal_is_public` allows.
"""
