"""Programs that play a seat. They know no game, only what its pack declares."""
