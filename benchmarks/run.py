"""What a benchmark is given."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[1]
NIGHT = ROOT / "examples" / "night.txt"

# Within the folder of real hands.
BOVADA = "pools/bovada-nlhe-2019.zip"
RUSH = "pools/ggpoker-rush-2025.zip"
POOLS = BOVADA, RUSH, "pools/ggpoker-plo-2022.zip"
EXPERTS = "pluribus/hands.zip"
POKERSTARS = "histories/pokerstars"

Size = TypeVar("Size")


@dataclass(frozen=True)
class Run:
    release: Path | None = None
    hands: Path | None = None
    peer: str | None = None
    only: tuple[str, ...] = ()
    trial: bool = False
    manual: Path = ROOT  # the folder that holds the pages

    def size(self, full: Size, tiny: Size) -> Size:
        return tiny if self.trial else full

    def seconds(self, full: float) -> float:
        return self.size(full, 0.001)

    def wants(self, row: str) -> bool:
        return not self.only or any(word.lower() in row.lower() for word in self.only)

    def real(self, name: str) -> Path:
        assert self.hands
        return self.hands / name
