"""The language server. `server` speaks the protocol, and all else runs in its two workers."""
