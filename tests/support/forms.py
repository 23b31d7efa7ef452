"""Writing cards, striking them, and finding a text anywhere on the server."""

import discord

from tests.support.players import king, lay, letter_of, past_result, writers
from tests.support.world import Screen

MODERATOR = discord.Permissions(manage_messages=True)


async def open_form(friend, screen, label):
    result = await friend.actor_for(screen).click(screen.message, label=label)
    assert result.modal, friend.world.answer(result)
    return result


def box(form):
    return form.modal["components"][0]["component"]


async def send(friend, form, text, **picks):
    """Send a form with this text in its box. A menu that is not in `picks` stays as it is."""
    values = {box(form)["custom_id"]: text}
    for label in form.modal["components"][1:]:
        name, options = label["component"]["custom_id"], label["component"]["options"]
        values[name] = [picks.get(name) or next(o["value"] for o in options if o.get("default"))]
    in_dm = form._interaction.guild_id is None
    actor = friend.member.user if in_dm else friend.member
    return friend.world.answer(await actor.submit_modal(form, values))


async def write(friend, text):
    """Put a written card in the next blank, and return the answer."""
    return await send(friend, await open_form(friend, friend.view, "Write"), text)


async def read_written(world, friends, author, text):
    """Have `author` write, the others play and the King read. Returns the written card's letter."""
    await write(author, text)
    for number in "12":
        if "Play" not in author.view.enabled:
            await author.tap(number)
    await author.tap("Play")
    for friend in writers(world, friends):
        if friend is not author:
            await lay(friend)
    await king(world, friends).tap("Read all")
    return letter_of(world, [text])


async def win_with(world, friends, author, text):
    ruler = king(world, friends)
    await ruler.tap(await read_written(world, friends, author, text))
    await past_result(world)


async def strike(moderator, words, screen=None, label="Strike"):
    """Strike the text that holds these words, and return the answer."""
    world = moderator.world
    screen = screen or next(s for s in world.screens()[::-1] if {"Strike", "More"} & {*s.buttons})
    if "More" in screen.buttons:
        screen = await moderator.click(screen, "More")
    panel = await moderator.click(screen, "Strike")
    for menu in panel.menus:
        for option in menu["options"]:
            if words.lower() in option["label"].lower():
                picked = await moderator.member.select(
                    panel.message, [option["value"]], custom_id=menu["custom_id"]
                )
                return await moderator.click(world.answer(picked), label)
    assert words.lower() in panel.text.lower(), panel
    return await moderator.click(panel, label)


def again(world, screen):
    """The message as it is now."""
    return Screen(world.env, world.env.backend.get_message(screen.channel_id, screen.id))


async def is_gone(world, words):
    """Whether neither a message nor the database has these words."""
    return not showing(world, words) and words.encode() not in await world.dump()


def showing(world, words):
    """Each of the bot's messages, private ones too, that has these words anywhere."""
    backend = world.env.backend
    return [
        Screen(world.env, stored)
        for messages in backend.messages.values()
        for stored in messages.values()
        if words.lower() in f"{stored.content} {stored.components}".lower()
    ]
