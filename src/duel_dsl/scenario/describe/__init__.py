"""The way back, from positions and moves to the facts that rebuild and check them."""
