"""Decks as an admin brings them."""

import discord

MANAGER = discord.Permissions(manage_guild=True)


def sheet(word, prompts=12, answers=40):
    rows = [f"Prompt {n} of {word}: ___.,{word} {n}" for n in range(prompts)]
    rows += [f",{word} {n}" for n in range(prompts, answers)]
    return "\n".join(["prompt,answer", *rows]).encode()


async def offer(admin, name, content=None, adult=False):
    """Attach a file, and return what the bot says of it."""
    file = (f"{name}.csv", sheet(name) if content is None else content)
    return await admin.slash("decks import", file=file, adult=adult)


async def bring(admin, name, content=None, adult=False):
    preview = await offer(admin, name, content, adult)
    return await admin.click(preview, preview.enabled[0])


async def start_adult_game(world, friends, **options):
    """Deal the adult deck "chili" in an age-restricted channel, and open everyone's cards there."""
    await world.restrict_age(True)
    await bring(world.friend("Admin", permissions=MANAGER), "chili", adult=True)
    await world.start("rackare", friends, decks="chili", **options)
    for friend in friends:
        await friend.click(world.board, "My cards")


async def suggested(friend, command, option, typed, **filled):
    choices = await friend.member.autocomplete(
        friend.world.channel, command, option, typed, **filled
    )
    return [choice["value"] for choice in choices]
