"""Rackbot, a Discord bot that hosts card games: everything but its commands and layouts."""
