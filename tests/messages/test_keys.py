import pytest
from pydantic import TypeAdapter

from bot.messages.keys import ChannelReminderKey, MessageKey, ProposalKey, RoundKey

KEYS = TypeAdapter(list[MessageKey])


@pytest.mark.parametrize(
    ("stored", "key"),
    [
        ("12.1", RoundKey(12, 1)),
        ("abandon:0", ProposalKey("abandon", 0)),
        ("kick:-4021", ProposalKey("kick", -4021)),
        ("closed:2", ChannelReminderKey(2, None)),
        ("closed:2+", ChannelReminderKey(2, None, repeat=1)),
        ("reminder:11:3:play:0", ChannelReminderKey(11, "3:play:0")),
        ("reminder:0:7++", ChannelReminderKey(0, "7", repeat=2)),
    ],
)
def test_a_key_is_stored_as_the_releases_stored_it(stored, key):
    [read] = KEYS.validate_python([stored])
    assert (read, type(read)) == (key, type(key))
    assert KEYS.dump_python([key], mode="json") == [stored]
