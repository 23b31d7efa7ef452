"""The server's own rules, which every feature asks: who may post, type and see what."""
