"""The screens that a fight leads to. Each is imported when first shown, which keeps the launch quick."""

from collections.abc import Callable

from textual.app import App
from textual.screen import Screen

from tracker.engine.commands import Add, Command
from tracker.play.fight import Fight
from tracker.play.forecasting import forecast_of, sweep_of
from tracker.ui.app_state import AppState
from tracker.ui.messages import ChooseTheme, PhonesChanged
from tracker.ui.widgets.command_line import CommandLine

Enter = Callable[[str], None]


def form_for(command: Command, app_state: AppState, fight: Fight, enter: Enter) -> Screen[None]:
    from tracker.ui.screens.add_form import AddForm
    from tracker.ui.screens.edit_form import EditForm

    if isinstance(command, Add):
        return AddForm(app_state, fight.ruleset, enter)
    return EditForm(app_state, fight.ruleset, fight.state[command.who[0]], enter)


def forecast_for(joining: str, app_state: AppState, fight: Fight) -> Screen[None]:
    from tracker.ui.screens.forecast import ForecastScreen

    return ForecastScreen(app_state, sweep_of(fight, joining) if joining else forecast_of(fight))


def phones_for(app_state: AppState, app: App[None], *, renew: bool) -> Screen[None]:
    """It starts them if they are off."""
    from tracker.ui.screens.phones import PhonesScreen

    def changed() -> None:
        app.post_message(PhonesChanged())

    phones = app_state.start_the_phones(changed)
    if renew:
        phones.renew()
    return PhonesScreen(app_state, phones)


def screen_for(id: str, app_state: AppState, fight: Fight, line: CommandLine, enter: Enter) -> Screen[None]:
    """By the id of its key. Some of them answer by putting text on the line, or by entering it."""
    match id:
        case "help":
            from tracker.ui.screens.help import HelpScreen

            return HelpScreen(app_state, fight.ruleset)
        case "players":
            from tracker.ui.screens.players import PlayersScreen

            return PlayersScreen(app_state, fight)
        case "library":
            from tracker.ui.screens.library import LibraryScreen

            return LibraryScreen(app_state, fight.ruleset, lambda creature: line.put(f"add {creature.name}"))
        case "home":
            from tracker.ui.screens.home import HomeScreen

            return HomeScreen(app_state)
        case "new":
            from tracker.ui.screens.new_fight import NewFightDialog

            return NewFightDialog(app_state, fight.ruleset)
        case "forecast":
            return forecast_for("", app_state, fight)
        case "history":
            from tracker.ui.screens import fight_palettes

            return fight_palettes.history(app_state, fight, line.put)
    return _palette(app_state, fight, line, enter)


def _palette(app_state: AppState, fight: Fight, line: CommandLine, enter: Enter) -> Screen[None]:
    from tracker.ui.screens import fight_palettes
    from tracker.ui.screens.palette import Choice, Palette

    app, typed = line.app, line.value.strip()

    def show_themes() -> None:
        app.push_screen(fight_palettes.themes(lambda name: app.post_message(ChooseTheme(name))))

    def show_history() -> None:
        app.push_screen(fight_palettes.history(app_state, fight, line.put))

    def show_party() -> None:
        from tracker.ui.screens.party import PartyScreen

        app.push_screen(PartyScreen(app_state, fight.ruleset))

    choices = [
        *fight_palettes.actions(
            app_state, fight, typed if typed in fight.state.combatants else None, enter, line.put
        ),
        Choice("The party, between fights", show_party, word="party"),
        Choice("Choose among all the themes", show_themes, word="themes"),
        Choice(
            "Search the lines typed before",
            show_history,
            key=app_state.keymap.label("history"),
            word="history",
        ),
    ]
    return Palette(choices, "Find an action")
