"""The look that every page shares: colours, cards and charts."""

from importlib.util import find_spec
from pathlib import Path

STYLESHEET = Path(__file__).with_name("theme.css")
SCRIPT = Path(__file__).with_name("theme.js")


def plotly_script() -> Path:
    """The chart library, as the plotly package ships it. The package itself is not imported."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("charts need the plotly package", name="plotly")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"
