"""open a local web page: pick cards, paint ranges, see the answer"""

import argparse
import os
import threading
import webbrowser

from equity.cli.review.options import add_database

EXAMPLES = """examples:
  equity serve
  equity serve --port 9000 --no-browser"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", default=8765, metavar="N", help="default: 8765; 0 takes any free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    add_database(parser)


def run(options: argparse.Namespace) -> None:
    from equity.web.server import serve

    def announce(address: str) -> None:
        print(f"The page is at {address} until Ctrl-C.", flush=True)
        if not options.no_browser:  # a browser in the terminal would wait for the server
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    try:
        serve(options.port, options.db, announce)
    except KeyboardInterrupt:
        os._exit(130)  # an ordinary exit waits for threads that compile, or can crash under them
