"""The chart: how often experts take an action with a hand. It judges what nothing else can."""
