"""The fitted model: how likely an ordinary player, or an expert, is to take each action.

It is a few small neural networks, which `tools/reads.py` fits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Floats: TypeAlias = Any  # an array of them. NumPy's stubs lose the type at most operators

PATH = Path(__file__).with_name("model.npz")
FORMAT = 2
PARTS = 5  # each is fitted without one fifth of the hands, on which it can then be judged


class Network(NamedTuple):
    """One hidden layer. Its inputs are a hand's features and then the situation's."""

    first: Floats  # [input, unit]
    first_bias: Floats
    second: Floats  # [unit, action]
    second_bias: Floats
    bounds: Floats  # the least and the most of each feature of a situation that it was fitted to

    def logits(self, hands: Floats, situation: Sequence[float]) -> Floats:
        """The logits by [action, hand], from the hands' features by [feature, hand]."""
        known = np.minimum(np.maximum(situation, self.bounds[0]), self.bounds[1], dtype=np.float32)
        units = self.first[: len(hands)].T @ hands
        units += (known @ self.first[len(hands) :] + self.first_bias)[:, None]
        return self.second.T @ np.tanh(units, out=units) + self.second_bias[:, None]


@dataclass(frozen=True, eq=False)
class Player:
    """The networks of one kind of player."""

    preflop: Network
    betting: Network  # after the flop, when nobody has bet
    answering: Network  # and when somebody has


class Model(NamedTuple):
    ordinary: Player
    expert: Player


def average(networks: Sequence[Network]) -> Network:
    """One network whose logits are the mean of theirs."""
    first, first_bias, second, second_bias, bounds = zip(*networks, strict=True)
    return Network(
        np.hstack(first),
        np.hstack(first_bias),
        np.vstack(second) / np.float32(len(networks)),
        np.mean(second_bias, axis=0),
        np.mean(bounds, axis=0),
    )


@cache
def _stored() -> dict[str, list[list[Network]]]:
    """For each kind of player, by [network, part]."""
    with np.load(PATH) as stored:
        if stored["format"] != FORMAT:
            raise RuntimeError(f"{PATH} is from another release: install the package again")

        def networks(name: str) -> list[Network]:
            arrays = [stored[f"{name}_{field}"] for field in Network._fields]
            return list(map(Network._make, zip(*arrays, strict=True)))

        return {
            who: [networks(f"{who}_{field.name}") for field in fields(Player)]
            for who in Model._fields
        }


@cache
def parts() -> tuple[Model, ...]:
    return tuple(map(Model, *(map(Player, *networks) for networks in _stored().values())))


@cache
def shipped() -> Model:
    return Model(*(Player(*map(average, networks)) for networks in _stored().values()))
