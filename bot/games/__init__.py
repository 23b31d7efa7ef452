"""The rules of the games, one game to a folder, as pure functions over frozen state.

Nothing here uses Discord, I/O, the clock or user-facing text. Ids such as R4 and K9 refer to the
numbered rules on each game's page in `docs/players/`.
"""
