"""What the tests of batch jobs share."""

import csv
import json
import random
import time

import pyarrow as pa
import pyarrow.parquet as pq

import equity
from tests import naive
from tests.support import TIMEOUT

FORMATS = ["csv", "tsv", "jsonl", "parquet"]
SAMPLED = ["QQ+,AKs", "22+,A2s+,KQo", "random"]


def write_csv(path, rows, **style):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **style).writerows(rows)
    return path


def read_csv(path, **style):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, **style))


def write_rows(path, rows):
    """Dicts, in the format that the name says."""
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    elif path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    else:
        write_csv(path, [rows[0], *(row.values() for row in rows)], delimiter=_mark(path))
    return path


def read_rows(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_bytes().splitlines()]
    return read_csv(path, delimiter=_mark(path))


def _mark(path):
    return "\t" if path.suffix == ".tsv" else ","


def mixed_file(path, count=60):
    """Sampled rows, known hands and faults, in several chunks."""
    chance, rows = random.Random(1), [["id", "p1", "p2", "p3", "board"]]
    for number in range(count):
        cards = "".join(chance.sample(naive.deck("holdem"), 7))
        known, bad = [cards[:4], cards[4:8], "", cards[8:]], ["AhAh", "QQ", "", ""]
        rows.append([f"{number:03}", *[[*SAMPLED, ""], known, [*SAMPLED, ""], bad][number % 4]])
    return write_csv(path, rows)


def run(source, output, **options):
    return equity.run_batch(source, output, **{"trials": 2000, "seed": 1} | options)


def undisturbed(source, suffix, **options):
    output = source.with_name(f"undisturbed{suffix}")
    run(source, output, **options)
    data = output.read_bytes()
    output.unlink()
    return data


def after(chunks, action):
    """A progress function that acts once, when so many chunks are saved."""
    calls = iter(range(1, 10**9))
    return lambda done: next(calls) == chunks and action()


def interrupt():
    raise KeyboardInterrupt


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
