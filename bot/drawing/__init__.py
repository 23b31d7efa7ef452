"""Tools for drawing pictures as PNGs with Pillow. Their text must already be translated."""
