"""What a seat, or the referee, sees of a position. Every front end draws from this."""
