"""Rackbot: a Discord bot that hosts Rack-O and Rackare!"""
