"""Any ranges, deal by deal."""
