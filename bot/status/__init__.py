"""What `/status` remembers."""
