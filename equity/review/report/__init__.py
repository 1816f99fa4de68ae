"""A review as one HTML file that opens offline."""

from equity.review.report.destination import check_destination, write_report
from equity.review.report.page import render_report
from equity.review.report.spots import Spots

__all__ = ["Spots", "check_destination", "render_report", "write_report"]
