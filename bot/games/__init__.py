"""The games, one to a folder, as pure functions over frozen state: no Discord, I/O, clock or prose.

Comments such as R4 and K9 name a rule as the game's page under `docs/` numbers it.
"""
