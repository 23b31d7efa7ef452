"""Discord's gateway where it tells the bot less than simcord's does."""

from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.gateway import FakeGateway


class Gateway:
    """Stands between simcord's events and the bot, and withholds what Discord would."""

    def __init__(self, backend, api, monkeypatch):
        self.unavailable = set()
        """The ids of the servers that are in an outage."""
        self.missed = None
        """The events since the connection dropped, or None while it is up."""
        self._backend, self._api, self._feed = backend, api, FakeGateway.feed

        def feed(connection, event, payload):
            self._pass_on(connection, event, payload)

        monkeypatch.setattr(FakeGateway, "feed", feed)

    def _pass_on(self, connection, event, payload):
        if (payload := self._as_discord_sends(event, payload)) is None:
            return
        if self.missed is None:
            self._deliver(connection, event, payload)
        else:
            self.missed.append(lambda: self._deliver(connection, event, payload))

    def _deliver(self, connection, event, payload):
        self._feed(connection, event, payload)
        state = connection._state
        if event == "GUILD_CREATE" and getattr(state, "_ready_states", None):
            # simcord cuts short the wait after a login, in which discord.py announces each server.
            state.dispatch("guild_available", state._get_guild(int(payload["id"])))

    def _as_discord_sends(self, event, payload):
        if event == "READY":
            guilds = [{"id": str(each), "unavailable": True} for each in self._backend.guilds]
            return payload | {"guilds": guilds}
        guild_id = payload["id"] if event == "GUILD_CREATE" else payload.get("guild_id", 0)
        if int(guild_id) in self.unavailable:
            return None
        if event == "GUILD_CREATE":
            return payload | {"threads": self.active_threads(int(guild_id))}
        if event.startswith("MESSAGE_") and not self._sees(int(payload["channel_id"])):
            return None
        if event in {"THREAD_CREATE", "THREAD_UPDATE"} and not self._sees(int(payload["id"])):
            return None
        if event == "MESSAGE_CREATE" and self._api.nonce:
            return payload | {"nonce": self._api.nonce}
        return payload

    def _sees(self, channel_id):
        return channel_accessible(self._backend, channel_id, self._backend.bot_user.id)

    def active_threads(self, guild_id):
        """The threads that the bot is told of: those that it can see, and that are not archived."""
        backend = self._backend
        threads = [thread for thread in backend.active_threads(guild_id) if self._sees(thread.id)]
        return [serializers.thread_payload(backend, thread) for thread in threads]
