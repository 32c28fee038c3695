"""Text → steps → position, moves and facts → results."""
