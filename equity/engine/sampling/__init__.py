"""The methods that sample deals, and the dealers that they share."""
