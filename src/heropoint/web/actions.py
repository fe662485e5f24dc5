"""What the pages send: commands, and forms whose odds are wanted before they are."""

from anyio.to_thread import run_sync
from litestar import Response, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from msgspec.structs import replace

from heropoint.campaign.commands import Ask, RollCheck, StartCharacter
from heropoint.campaign.view import View
from heropoint.web.api import COMMANDS, Key
from heropoint.web.doors import Call, gm_only, hub_of, seat_of, view_of, viewer_of
from heropoint.web.forms import Form, fields_from, struct_from
from heropoint.web.rendering import fragment, try_preview


@post("/do/{name:str}", status_code=200)
async def do(request: Call, name: FromPath[str], key: Key = None) -> dict[str, str]:
    """The result reaches the page on its stream, as it reaches everyone."""
    if name not in COMMANDS:
        raise NotFoundException
    viewer, command = viewer_of(request), struct_from(await Form.of(request), COMMANDS[name])
    if isinstance(command, RollCheck):
        command = _as_answer(view_of(request), command)
    entries = await hub_of(request).act(viewer, command, key=key)
    if isinstance(command, StartCharacter):
        return {"go": f"/at/{seat_of(viewer)}/characters/{entries[0].id}"}
    return {}


def _as_answer(view: View, command: RollCheck) -> RollCheck:
    """A player who taps the very skill that the GM has asked for means to answer."""
    if command.request or command.dc is not None or not view.viewer.character:
        return command
    wanted = view.member(view.viewer.character).name, command.skill
    for request in view.requests():
        if request.yours and wanted in [(part.character, part.skill) for part in request.parts]:
            return replace(command, request=request.id)
    return command


@post("/preview/roll")
async def preview_roll(request: Call) -> Response[str]:
    form = await Form.of(request)
    fields = fields_from(form, RollCheck) | {"faces": None, "character": form.one("character")}

    def odds() -> Response[str]:
        preview = try_preview(view_of(request), **fields)
        return fragment(request, "preview-roll.html", preview=preview, form=form.one("form"))

    return await run_sync(odds)


@post("/preview/ask", guards=[gm_only])
async def preview_ask(request: Call) -> Response[str]:
    """Each character's chance, and the chosen skill's own DCs, modifiers and options."""
    fields = fields_from(await Form.of(request), Ask)
    situation = {name: value for name, value in fields.items() if name in RollCheck.__struct_fields__}

    def chances() -> Response[str]:
        view = view_of(request)
        party = [each for each in view.overview().party if each.in_play and not each.npc]
        asked = [view.member(name) for name in fields["characters"]] or party
        previews = {each.name: try_preview(view, character=each.id, **situation) for each in asked}
        # Without the situation, so that a stale option cannot hide the very controls that would clear it.
        plain = (try_preview(view, character=each.id, skill=fields.get("skill")) for each in asked)
        offers = next((each for each in plain if not isinstance(each, str)), None)
        return fragment(
            request, "preview-ask.html", previews=previews if "skill" in fields else {}, offers=offers
        )

    return await run_sync(chances)


ROUTES = [do, preview_roll, preview_ask]
