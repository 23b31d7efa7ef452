"""Where the commands are offered, and one that arrives from elsewhere."""

import pytest
import simcord

SERVER, BOT_DM, PRIVATE_CHANNEL = range(3)
GROUP_DM = 3


async def test_every_command_states_its_install_type_and_contexts(world):
    [sync] = [request for request in world.env.http_requests if request.method == "PUT"]
    assert [command["integration_types"] for command in sync.json] == [[0]] * len(sync.json)
    assert {command["name"]: command["contexts"] for command in sync.json} == {
        **{name: [SERVER, BOT_DM] for name in ("racko", "rackare", "scores", "help")},
        **{name: [SERVER] for name in ("decks", "settings", "status")},
    }


async def by_user_install(friend, channel, command, changes):
    """Send a command as Discord does for someone who has installed the app for themselves."""
    backend = friend.world.env.backend
    name, *subcommands = command.split()
    options = [{"name": each, "type": 1, "options": []} for each in subcommands]
    record, payload = simcord.interactions.base_payload(
        backend,
        type=2,
        channel_id=channel.id,
        guild_id=backend.get_channel(channel.id).guild_id,
        user_id=friend.id,
        data={"id": "1", "name": name, "type": 1, "options": options},
    )
    payload["authorizing_integration_owners"] = {"1": str(friend.id)}
    backend.emit("INTERACTION_CREATE", payload | changes)
    await friend.world.env.settle()
    return friend.world.answer(simcord.InteractionResult(friend.world.env, record))


@pytest.mark.parametrize("command", ["racko start", "rackare join", "settings", "scores history"])
async def test_a_command_on_a_server_without_the_bot_is_refused(world, command):
    [ada], before = world.friends(1), await world.dump()
    answer = await by_user_install(ada, world.channel, command, {"guild_id": "77"})
    assert answer.ephemeral
    assert "not a member of this server" in answer
    assert await world.dump() == before


@pytest.mark.parametrize("command", ["racko start", "racko join", "scores player"])
async def test_a_command_in_a_group_dm_is_refused(world, command):
    [ada], before = world.friends(1), await world.dump()
    channel = ada.member.user.dm_channel
    group = {"id": str(channel.id), "type": GROUP_DM, "name": "Pals", "owner_id": str(ada.id)}
    changes = {"context": PRIVATE_CHANNEL, "channel": group}
    assert "cannot play in this chat" in await by_user_install(ada, channel, command, changes)
    assert await world.dump() == before
