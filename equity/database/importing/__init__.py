"""From files to rows: what has changed, its parcels, and the batches that store them."""
