"""Scripted players, who know only what their messages show."""
