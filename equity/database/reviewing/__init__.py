"""A review of stored hands, with the habits seen before them and the verdicts that are kept."""
