"""Which function carries out each command."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from heropoint.campaign import (
    characters,
    commands,
    creation,
    growth,
    requests,
    results,
    rolls,
    settings,
    undo,
)
from heropoint.campaign.action import Action
from heropoint.errors import Error, Forbidden
from heropoint.rules.documents import Place, convert

C = TypeVar("C", bound=commands.Command)

HANDLERS: dict[type[commands.Command], Callable[[Action, Any], None]] = {
    commands.RollCheck: requests.answer,
    commands.Aid: rolls.aid,
    commands.RollDice: rolls.roll_dice,
    commands.Choose: results.choose,
    commands.Amend: results.amend,
    commands.Annotate: results.annotate,
    commands.Reveal: results.reveal,
    commands.Undo: undo.undo,
    commands.Ask: requests.ask,
    commands.Oppose: requests.oppose,
    commands.RollForAbsent: requests.roll_for_absent,
    commands.CloseRequest: requests.close_request,
    commands.Prepare: requests.prepare_ahead,
    commands.Discard: requests.discard,
    commands.Award: characters.award,
    commands.AddCharacter: characters.add_character,
    commands.EditCharacter: characters.edit_character,
    commands.SetCondition: characters.set_condition,
    commands.Retire: characters.retire,
    commands.StartCharacter: creation.start_character,
    commands.FinishCharacter: creation.finish_character,
    commands.Advance: growth.advance,
    commands.Gain: growth.gain,
    commands.Train: growth.train,
    commands.PassTime: growth.pass_time,
    commands.StartEvening: settings.start_evening,
    commands.EndEvening: settings.end_evening,
    commands.ChangeRules: settings.change_rules,
    commands.AdoptRules: settings.adopt_rules,
    commands.Configure: settings.configure,
}


def carry_out(action: Action, command: commands.Command) -> None:
    kind = type(command)
    if kind not in HANDLERS:
        raise Error("That is not a command. Give one of those in heropoint.commands.")
    if not action.viewer.is_gm and not (kind.for_players and action.viewer.character):
        raise Forbidden("Only the GM can do that. Ask them.")
    HANDLERS[kind](action, checked(command))


def checked(command: C) -> C:
    """A struct made in Python is not validated, so hold it to the same types and limits as one decoded."""
    try:
        fields = msgspec.json.decode(msgspec.json.encode(command))
    except (TypeError, ValueError, RecursionError) as error:
        raise Error(f"The command holds something that is not plain text or a number: {error}.") from None
    return convert(fields, type(command), Place(""))
