"""Pages, templates and the browser code."""
