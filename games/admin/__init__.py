"""Django admin, for reviewing games and moderating.

Admins race too, so each page names the fields, filters and searches that it offers, and shows a
seed, a card or a move only where `games.visibility.deal_is_public` allows.
"""

from django.contrib import admin

from accounts.admin import AdminSignInForm
from accounts.models import User
from games.models import Deal, Game, Race, Remark, Report

from .deals import DealAdmin
from .games import GameAdmin
from .races import RaceAdmin
from .remarks import RemarkAdmin
from .reports import ReportAdmin
from .users import UserAdmin

admin.site.site_header = admin.site.site_title = "Emperor admin"
admin.site.index_title = "Races and players"
admin.site.login_form = AdminSignInForm

admin.site.register(Deal, DealAdmin)
admin.site.register(Game, GameAdmin)
admin.site.register(Race, RaceAdmin)
admin.site.register(Remark, RemarkAdmin)
admin.site.register(Report, ReportAdmin)
admin.site.register(User, UserAdmin)
