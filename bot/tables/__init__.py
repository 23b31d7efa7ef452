"""One game in one channel, with what all games share: seats, deadlines, absence and agreement.

`manager`, `saving`, `server_records`, `clocks`, `deadline_timers` and `index` hold state or write
to the database. The rest are pure functions. A feature changes a table's behaviour by its `Kind`.
"""
