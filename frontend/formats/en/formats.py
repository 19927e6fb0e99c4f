"""The admin's times name their zone, as the site's do."""

DATETIME_FORMAT = "j M Y, H:i T"
