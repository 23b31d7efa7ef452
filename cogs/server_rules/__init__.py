"""The permission checks that every feature uses: who may post, write cards or see a channel."""
