"""Array tricks, each named for what it does. Nothing here knows about text or bow."""
