"""A tracker's statistics: what each is, how a hand counts in it, and whom to compare with."""

from pathlib import Path

# They draw statistics, both in the report and on the page.
SCRIPT, STYLESHEET = Path(__file__).with_name("view.js"), Path(__file__).with_name("view.css")
