"""The job of `equity batch` on heads-up rows, as a plain loop over OMPEval: `SPOTS OUTPUT`."""

import csv
import sys

from pokerfast.equity import equity


def main(source: str, output: str) -> None:
    with open(source, newline="") as spots, open(output, "w", newline="") as results:
        reader, writer = csv.reader(spots), csv.writer(results)
        writer.writerow([*next(reader), "equity1", "equity2"])
        for row in reader:
            writer.writerow([*row, *equity(row[1:3], row[3], threads=1)])


if __name__ == "__main__":
    main(*sys.argv[1:])
