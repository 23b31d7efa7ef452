"""Rack-O's racks, drawn with Pillow."""
