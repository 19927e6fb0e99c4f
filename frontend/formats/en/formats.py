"""Makes the admin show the time zone with each time, as the site's pages do."""

DATETIME_FORMAT = "j M Y, H:i T"
