def recognises(head: str) -> bool:
    return False
