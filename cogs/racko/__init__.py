"""Rack-O's commands and layouts."""
