"""What hole cards make of a board, and what they draw to.

docs/reference/study.md defines each class.
"""
