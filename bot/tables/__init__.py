"""One game in one channel, with what all games share: seats, deadlines, absence and agreement.

`manager`, `saving`, `server_records`, `clocks`, `timers` and `index` hold state or write to the
database. The rest are pure functions.
"""
