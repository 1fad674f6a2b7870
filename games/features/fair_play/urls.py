from django.urls import path
from django.views.generic import TemplateView

from accounts.clients import KEPT_FOR

privacy = TemplateView.as_view(
    template_name="fair_play/privacy.html", extra_context={"days": KEPT_FOR.days}
)

urlpatterns = [path("privacy/", privacy, name="privacy")]
