"""The pages and API routes of the core and of every feature."""

from games.features import feature_modules
from games.races import api, front_page, race_page

_views = [api, front_page, race_page, *feature_modules("views")]
pages = [page for module in _views for page in getattr(module, "pages", [])]
routes = [route for module in _views for route in getattr(module, "routes", [])]
