"""The rules of betting: turns, side pots, positions, pot odds and what a shove gains."""
