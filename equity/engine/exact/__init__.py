"""The methods that count every deal."""
