from django.contrib.auth.views import LogoutView
from django.urls import path

from . import guest_links, self_service, views
from .join_links.views import Join

urlpatterns = [
    path("", self_service.account, name="account"),
    path("tokens/revoke/", self_service.revoke, name="revoke_tokens"),
    path("tokens/<int:pk>/revoke/", self_service.revoke, name="revoke_token"),
    path("email/", self_service.email, name="account_email"),
    path("delete/", self_service.delete, name="account_delete"),
    path("signup/", views.SignUp.as_view(), name="signup"),
    path("join/<slug:key>/", Join.as_view(), name="join_by_link"),
    path("login/", views.SignIn.as_view(), name="login"),
    path("guest/", views.Guest.as_view(), name="guest"),
    path("guest/link/", guest_links.ShowLink.as_view(), name="guest_link"),
    path(
        "guest/link/<int:pk>/<slug:made>/<slug:signature>/",
        guest_links.FollowLink.as_view(),
        name="follow_guest_link",
    ),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.ChangePassword.as_view(), name="password_change"),
    path("reset/", views.AskForReset.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="password_reset_confirm"),
]
