"""What the features' pages in Django admin share.

Admins race too, so each page names the fields, filters and searches that it offers, and shows a
seed, a card or a move only where `visibility.deal_is_public` allows.
"""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin import AdminSignInForm

admin.site.site_header = admin.site.site_title = _("Emperor admin")
admin.site.index_title = _("Races and players")
admin.site.login_form = AdminSignInForm
