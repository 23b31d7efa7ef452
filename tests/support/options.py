"""The form of **Options**, and the menus of a panel, as a person fills them in."""

from simcord.enums import ComponentType

from tests.support.forms import open_form


def fields(form):
    return [label["component"] for label in form.modal["components"]]


def choices(form):
    """The label of every choice and box on a form, and whether it is picked."""
    options = (option for field in fields(form) for option in field.get("options", ()))
    return {option["label"]: bool(option.get("default")) for option in options}


def picked(form):
    return [label for label, is_picked in choices(form).items() if is_picked]


async def open_options(friend):
    return await open_form(friend, friend.world.board, "Options")


async def submit(friend, form, *labels, **typed):
    """Send a form after picking these choices and toggling these boxes, each by its first words."""
    values, unused = {}, set(labels)
    for field in fields(form):
        name, options = field["custom_id"], field.get("options")
        if options is None:
            values[name] = typed.get(name, field.get("value") or "")
            continue
        hits = {
            option["value"]: label
            for option in options
            for label in labels
            if f"{option['label']} ".startswith((f"{label} ", f"{label},", f"{label}:"))
        }
        unused -= set(hits.values())
        shown = {option["value"] for option in options if option.get("default")}
        is_boxes = field["type"] == ComponentType.CHECKBOX_GROUP
        values[name] = sorted(shown ^ hits.keys() if is_boxes else hits or shown)
    assert not unused, choices(form)
    return friend.world.answer(await friend.member.submit_modal(form, values))


async def set_options(friend, *labels):
    return await submit(friend, await open_options(friend), *labels)


async def set_penalty(friend, text):
    form = await open_form(friend, friend.world.board, "Change the penalty")
    return await submit(friend, form, penalty=text)


async def choose(friend, panel, *labels):
    """Pick these from whichever of a panel's menus has them, each by its first words."""
    picks = [
        (menu["custom_id"], option["value"])
        for menu in panel.menus
        for option in menu["options"]
        if f"{option['label']} ".startswith(tuple(f"{label} " for label in labels))
    ]
    assert len(picks) == len(labels), panel.menus
    [menu], values = {menu for menu, _value in picks}, [value for _menu, value in picks]
    return friend.world.answer(await friend.member.select(panel.message, values, custom_id=menu))


def chosen(panel):
    return [o["label"] for menu in panel.menus for o in menu["options"] if o.get("default")]
