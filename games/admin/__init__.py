"""Django admin, for reviewing games.

Admins race too, so each page names the fields, filters and searches that it offers, and shows a
seed, a card or a move only where `games.visibility.deal_is_public` allows.
"""

from django.contrib import admin

from accounts.models import User
from games.models import Deal, Game, Race

from .deals import DealAdmin
from .games import GameAdmin
from .races import RaceAdmin
from .users import UserAdmin

admin.site.site_header = admin.site.site_title = "Emperor admin"
admin.site.index_title = "Races and players"

admin.site.register(Deal, DealAdmin)
admin.site.register(Game, GameAdmin)
admin.site.register(Race, RaceAdmin)
admin.site.register(User, UserAdmin)
