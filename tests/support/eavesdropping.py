"""Recording all that each person receives from the bot, and all that it logs."""

import hashlib
import json
import logging
import re
import secrets
from collections import defaultdict
from contextlib import contextmanager

CHANNEL, LOG = "the channel", "the log"
EPHEMERAL = 64
NEW_MESSAGE, THINKING, UPDATE = 4, 5, 7
"""Kinds of answer to an interaction. Any other kind reaches only the user who asked."""


class Recording:
    """Every request and log record of one game, sorted by who can read it."""

    def __init__(self, world, monkeypatch):
        self._backend = backend = world.env.backend
        self._streams = defaultdict(list)
        self._latest = []
        self._random = set()
        token_hex, store = secrets.token_hex, backend.cdn.store_attachment
        note = self._note_request

        class Requests(list):
            def append(self, request):
                super().append(request)
                note(request)

        def noting_token(size):
            self._random.add(token := token_hex(size))
            return token

        def noting_file(attachment_id, channel_id, name, content, description):
            self._latest.append(f"file {name} {hashlib.sha256(content).hexdigest()}")
            return store(attachment_id, channel_id, name, content, description)

        monkeypatch.setattr(backend, "http_requests", Requests(backend.http_requests))
        monkeypatch.setattr(backend.cdn, "store_attachment", noting_file)
        monkeypatch.setattr(secrets, "token_hex", noting_token)

    @contextmanager
    def logging(self):
        """Record the bot's log at every level, and its libraries' from INFO."""
        handler, root = logging.Handler(), logging.getLogger()
        handler.emit = lambda record: self._note(LOG, record.levelname, handler.format(record))
        wanted = {"": logging.INFO, "bot": logging.DEBUG, "cogs": logging.DEBUG}
        before = {name: logging.getLogger(name).level for name in wanted}
        root.addHandler(handler)
        try:
            for name, level in wanted.items():
                logging.getLogger(name).setLevel(level)
            yield
        finally:
            root.removeHandler(handler)
            for name, level in before.items():
                logging.getLogger(name).setLevel(level)

    def received_by(self, name):
        """The lines that reach this person, in the channel or in private, and then the log's.

        Ids that Discord or `secrets` chose are numbered as they first appear. They differ from
        run to run, as does the interleaving of streams, so each stream is listed apart.
        """
        numbers = {}
        fixed = {*self._backend.users, *self._backend.guilds}

        def renumber(found):
            chosen = found[0] in self._random or (
                found[0].isdigit() and self._is_discords(int(found[0]), fixed)
            )
            return f"#{numbers.setdefault(found[0], len(numbers))}" if chosen else found[0]

        return [
            re.sub(r"[0-9a-f]{16,}", renumber, f"{stream}: {' '.join(entry)}")
            for stream in (CHANNEL, f"{name}'s DM", f"{name}'s ephemerals", LOG)
            for entry in self._streams[stream]
        ]

    def _is_discords(self, number, fixed):
        return number in self._backend._reserved_ids and number not in fixed

    def _note(self, stream, *parts):
        when = f"at {self._backend.clock.elapsed:.3f} s, tap {len(self._backend.interactions)}"
        self._streams[stream].append(entry := [when, *parts])
        return entry

    def _note_request(self, request):
        body = json.dumps([request.params, request.json, request.reason], ensure_ascii=False)
        self._latest = self._note(self._stream_of(request), request.method, request.path, body)

    def _stream_of(self, request):
        """Where a request shows. One that is not known to be private counts as public."""
        backend = self._backend
        match request.path.split("/")[1:]:
            case ["users", "@me", "channels"]:
                return f"{backend.users[int(request.json['recipient_id'])].name}'s DM"
            case ["guilds", _, "members", _] if request.method == "GET":
                return "nobody"
            case ["channels", channel_id, *_]:
                return self._stream_in(int(channel_id))
            case ["interactions" | "webhooks", _, token, *rest]:
                interaction = backend.interaction_by_token(token)
                if interaction.guild_id and self._is_ephemeral(request, interaction, rest):
                    return f"{backend.users[interaction.user_id].name}'s ephemerals"
                return self._stream_in(interaction.channel_id)
        return CHANNEL

    def _stream_in(self, channel_id):
        for user_id, dm_id in self._backend.dm_channels.items():
            if dm_id == channel_id:
                return f"{self._backend.users[user_id].name}'s DM"
        return CHANNEL

    def _is_ephemeral(self, request, interaction, rest):
        body = request.json or {}
        match rest, body.get("type"):
            case ["messages", "@original"], _:
                message_id = interaction.message_id or interaction.source_message_id
            case ["messages", message_id], _:
                message_id = int(message_id)
            case ["callback"], kind if kind == UPDATE:
                message_id = interaction.source_message_id
            case ["callback"], kind if kind not in {NEW_MESSAGE, THINKING}:
                return True
            case _:
                return bool((body.get("data") or body).get("flags", 0) & EPHEMERAL)
        message = self._backend.messages[interaction.channel_id].get(message_id)
        return message is not None and message.is_ephemeral
