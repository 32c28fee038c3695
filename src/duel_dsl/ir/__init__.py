"""The typed form of a game's rules, which packs are lowered to and the engine compiles."""
