"""Rank one hand by table look-up, which is quicker than entering a kernel and compiles nothing."""
