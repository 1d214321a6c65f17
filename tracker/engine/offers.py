"""What the GM may do next, but need not."""

from msgspec.structs import replace

from tracker.engine.commands import AnyCommand, Attack, Command, SetOff
from tracker.engine.encounter import Encounter
from tracker.engine.saved import Saved


class Offer(Saved, frozen=True):
    """Something that may be done once the action is recorded. It never blocks."""

    command: AnyCommand
    prompt: str = ""
    default: bool = False
    title: str = ""
    side: str = ""  # if it is a side's, and so lasts while any of that side stands
    needs: str = ""  # a condition, without which it lapses
    to_its_player: str = ""  # how a phone asks it, if it is the decision of whoever would do it

    @property
    def accepted(self) -> Command:
        return replace(self.command, offered=True)

    def is_accepted_by(self, command: Command) -> bool:
        """It may add options of its own, and what a death sets off may fall on others."""
        offered = self.command
        is_same = (command.verb, command.who, command.text) == (offered.verb, offered.who, offered.text)
        is_on_them = command.targets == offered.targets or isinstance(offered, SetOff)
        return is_same and is_on_them and set(offered.options) <= set(command.options)

    def is_possible(self, state: Encounter) -> bool:
        if self.side:
            return any(who.own_side == self.side and who.is_fighting for who in state.combatants.values())
        who = state.combatants.get(self.command.who[0])
        if not who or (self.needs and not who.condition(self.needs, any_label=True)):
            return False
        return who.is_fighting or not isinstance(self.command, Attack)


def offers_after(command: Command, offers: tuple[Offer, ...]) -> tuple[Offer, ...]:
    """Those left once the command has accepted its own. Any before that one were declined."""
    for index, offer in enumerate(offers):
        if offer.is_accepted_by(command):
            return offers[index + 1 :]
    return offers


def still_possible(offers: tuple[Offer, ...], state: Encounter) -> tuple[Offer, ...]:
    return tuple(offer for offer in offers if offer.is_possible(state))
