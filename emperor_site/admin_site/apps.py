from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "emperor_site.admin_site.site.AdminSite"
