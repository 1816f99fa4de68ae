"""Check hand evaluators and race them: ours, the installed peers and the user's."""
