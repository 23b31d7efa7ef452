"""All of the demo's uses of simcord's private interface. simcord's version is pinned for them.

simcord is designed for tests: its clock does not run, and its web page is meant for inspecting
messages. Its actors and its `refresh` cannot be used while that page is open, because a click that
overlaps with either blanks the page.
"""

import asyncio
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Self

import discord
import simcord
from aiohttp import web
from simcord import ChannelHandle, MemberActor
from simcord._clock import Clock
from simcord._dpy_internals import real_monotonic
from simcord.backend.serializers import message_payload
from simcord.components import walk_components
from simcord.interactions import base_payload
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

STYLE = """
/* Of the toolbar, keep Games and Viewing as. The rest takes room, and can end the demo. */
#toolbar > :not(.viewer-control, #games), #messages-sidebar, .channel-header { display: none; }
#preview-shell { --toolbar-height: 44px; }
#toolbar { justify-content: space-between; }
#games { font-size: 14px; padding: 0 12px; }

/* On a narrow phone, a hand of cards needs the margin too. */
.message-gutter-time, .message-edited-compact { display: none; }
@media (max-width: 380px) {
  #channel-message-list { margin-left: -58px; }
  .message-avatar { display: none; }
}

/* Keep a board's voting reactions on the screen, however long the private view below it is. */
.channel-message:nth-last-child(2):has(.reaction-chip) {
  display: contents;
  .message-reactions { position: sticky; top: 4px; z-index: 3; background: var(--discord-bg); }
  .message-context-actions { display: none; }
}
"""
SCRIPT = """
// Go to the bottom when another message is last, and stay there until the visitor scrolls up.
const log = ui.timeline;
let lastMessage, lastTop = 0, isFollowing = true;
function follow() {
  isFollowing ||= lastMessage !== ui.messageList.lastElementChild;
  lastMessage = ui.messageList.lastElementChild;
  if (!isFollowing) return;
  log.scrollTop = log.scrollHeight;
  log.dispatchEvent(new Event("scroll")); // Or the page would scroll back.
}
log.addEventListener("scroll", () => {
  const isAtBottom = log.scrollHeight - log.scrollTop - log.clientHeight <= 1;
  isFollowing = isAtBottom || (isFollowing && log.scrollTop >= lastTop);
  lastTop = log.scrollTop;
});
new MutationObserver(follow).observe(ui.messageList, { childList: true, subtree: true });
new ResizeObserver(follow).observe(ui.messageList);

// Games scrolls to the welcome.
ui.toolbar.insertAdjacentHTML("afterbegin", '<button id="games">↑ Games</button>');
$("games").onclick = () => {
  const messages = Object.values(state.snapshot.messages);
  const welcome = messages.find((each) => JSON.stringify(each).includes('"demo:0"')) ?? messages[0];
  ui.messageList.querySelector(`[data-message-id="${welcome.id}"]`).scrollIntoView();
  log.dispatchEvent(new Event("scroll"));
};

// Count the countdowns down, and reload a page that has expired while its browser slept.
setInterval(() => {
  for (const time of document.querySelectorAll(".discord-timestamp")) {
    const seconds = /^in (\\d+) seconds$/.exec(time.textContent)?.[1];
    if (seconds) time.textContent = new Intl.RelativeTimeFormat("en").format(seconds - 1, "second");
  }
  if (state.closed) location.reload();
}, 1000);
"""
ADDED = {"/preview.css": STYLE, "/app.js": SCRIPT}
"""The text appended to simcord's static files, by path. The script uses `app.js`'s variables."""
KEPT_SNAPSHOTS = 30


class _RealClock(Clock):
    def __init__(self) -> None:
        self._epoch = datetime.now(UTC) - timedelta(seconds=self.elapsed)

    @property
    def elapsed(self) -> float:  # type: ignore[override]
        return real_monotonic()

    def advance(self, seconds: float) -> None:
        """Do nothing, because this clock follows real time only."""


async def start_in_real_time(env: simcord.Env) -> None:
    """Start the bot with today's date, a running clock and asyncio's own timers.

    With simcord's timers, a click would wait for any timer that is due within five seconds.
    """
    env.backend.clock = _RealClock()
    await env.start()
    loop = asyncio.get_running_loop()
    del loop.call_later, loop.call_at


def move_date(env: simcord.Env) -> None:
    """Advance the clock by one day. Timers that are already set keep their remaining time."""
    env.backend.clock._epoch += timedelta(days=1)  # noqa: SLF001


async def start_event(env: simcord.Env, guild_id: int, event_id: int) -> None:
    """Set a scheduled event's status to active."""
    changes = {"status": discord.EventStatus.active.value}
    env.backend.edit_scheduled_event(guild_id, event_id, changes)
    await asyncio.sleep(0)  # Let the bot start handling the event.


def delete_all(env: simcord.Env, channel_id: int, kept: Collection[int]) -> None:
    """Delete a channel's messages, private ones too, except those with the `kept` ids."""
    for message_id in env.backend.messages[channel_id].keys() - kept:
        env.backend.delete_message(channel_id, message_id)


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if added := ADDED.get(request.path):
            response.text = f"{response.text}{added}"
        return response


class Pages(Preview):
    """simcord's web preview, adapted to stay at the newest message and never drop a click.

    A *page* is the state of one browser tab.
    """

    def __init__(
        self, env: simcord.Env, channel: ChannelHandle, seats: Sequence[MemberActor], port: int
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(seats),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self._acting = asyncio.Lock()
        self._published_at: dict[str, int] = {}
        """By page id: the length of the simulator's event log when the page was last updated."""
        self._snapshots: deque[tuple[str, int, dict[str, Any]]] = deque(maxlen=KEPT_SNAPSHOTS)
        """The latest snapshots of all pages, as `(page id, revision, snapshot)`."""

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        return self

    def _tabs(self) -> list[_Page]:
        return [page for page in self._pages.values() if page is not self._python]

    def viewed(self) -> set[int]:
        """Return the ids of the users that some browser tab is currently viewing the channel as."""
        return {page.viewer.id for page in self._tabs()}

    def publish_changes(self) -> None:
        """Update every page that is out of date, unless a click is being handled."""
        for page in () if self._acting.locked() else self._tabs():
            is_behind = self._published_at[page.id] != len(self.env.backend.transcript)
            if is_behind or page.status == "stale":
                self._publish(page, reason="refresh")

    def _initial_target(self, viewer: object, channel_id: int) -> None:
        """Override simcord's choice of a message for a new page to focus on, and choose none.

        The page would otherwise stay scrolled to that message as new ones arrive.
        """

    def _publish(self, page: _Page, **reason: Any) -> None:
        self._advance_presentation_time()
        super()._publish(page, **reason)
        self._published_at[page.id] = len(self.env.backend.transcript)
        self._snapshots.append((page.id, page.revision, page.snapshot))

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Handle browser actions one at a time, and accept those sent from an outdated page.

        By default, simcord rejects both concurrent and outdated actions.
        """
        async with self._acting:
            page = self._get_page(context_id)
            if body.get("kind") in {"click", "run_command", "send_message"}:
                page.window_end_id = None  # Return to the newest messages.
            current = {**body, "published_revision": page.revision}
            if body.get("kind") in {"click", "select"}:
                current["control_key"] = self._current_key(page, body)
            return await super()._action(context_id, current)

    def _current_key(self, page: _Page, body: Mapping[str, Any]) -> str | None:
        """Return the clicked control's current key, or None if its message no longer has it.

        A key is a position in a message, so the old key may now belong to another control.
        """

        def custom_ids(snapshot: dict[str, Any]) -> dict[str, str]:
            message = snapshot["messages"].get(body.get("target_id"), {})
            controls = walk_components(message.get("components", []))
            return {
                each["control_key"]: each["custom_id"] for each in controls if "custom_id" in each
            }

        seen = page.id, body.get("published_revision")
        old = next((each[2] for each in self._snapshots if each[:2] == seen), None)
        clicked = old and custom_ids(old).get(body.get("control_key", ""))
        return next((key for key, id_ in custom_ids(page.snapshot).items() if id_ == clicked), None)


class Input:
    """Sends clicks and reactions to the bot as a simulated user.

    It remembers them, so that `is_own` can distinguish them from the visitor's.
    """

    def __init__(self, env: simcord.Env) -> None:
        self._backend = env.backend
        self._sent: set[object] = set()

    def is_own(self, event: discord.Interaction | discord.RawReactionActionEvent) -> bool:
        if isinstance(event, discord.Interaction):
            return event.id in self._sent
        return (event.message_id, str(event.emoji), event.user_id) in self._sent

    async def click(self, user_id: int, message: discord.Message, custom_id: str) -> None:
        backend, channel_id = self._backend, message.channel.id
        record, payload = base_payload(
            backend,
            type=discord.InteractionType.component.value,
            channel_id=channel_id,
            guild_id=backend.get_channel(channel_id).guild_id,
            user_id=user_id,
            data={"custom_id": custom_id, "component_type": discord.ComponentType.button.value},
        )
        stored = backend.get_message(channel_id, message.id)
        payload["message"], record.source_message_id = message_payload(backend, stored), message.id
        self._sent.add(record.id)
        backend.emit("INTERACTION_CREATE", payload)
        await asyncio.sleep(0)  # Let the bot start handling the event.

    async def react(self, user_id: int, message: discord.Message, emoji: str) -> None:
        self._sent.add((message.id, emoji, user_id))
        self._backend.add_reaction(message.channel.id, message.id, emoji, user_id)
        await asyncio.sleep(0)
