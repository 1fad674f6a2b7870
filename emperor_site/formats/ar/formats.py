"""As browsers write Western digits in Arabic, so that a page's scripts and templates agree."""

DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3
