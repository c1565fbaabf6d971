"""What a member can do in a channel. Each action returns an Interaction, which is sent when awaited."""

from discord import ComponentType

from tests.support.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL, Answer, Interaction


def _message(target):
    return target.message if isinstance(target, Answer) else target


def _filled(component, values, label=None):
    """Mirror one part of a modal with its values. What is used is taken out of `values`."""
    kind = {"type": component["type"]}
    if "components" in component:
        return kind | {"components": [_filled(child, values) for child in component["components"]]}
    if "component" in component:
        return kind | {"component": _filled(component["component"], values, component["label"])}
    if "custom_id" not in component:
        return kind
    custom_id = component["custom_id"]
    value = values.pop(label or component.get("label"), values.pop(custom_id, None))
    if component["type"] == ComponentType.text_input.value:
        return kind | {
            "custom_id": custom_id,
            "value": component.get("value", "") if value is None else value,
        }
    return kind | {"custom_id": custom_id, "values": value or []}


class Seat:
    def __init__(self, discord, member, channel):
        self.discord = discord
        self.member = member
        self.channel = channel

    @property
    def messages(self):
        return self.discord.messages.in_channel(self.channel)

    def slash(self, path, /, **options):
        """Use a command. Besides plain values, an option takes a Member, a Channel or an Upload."""
        return Interaction(self, COMMAND, self.discord.commands.invocation(self.channel.guild.id, path, options))

    def autocomplete(self, path, option, typed="", /, **options):
        return Interaction(
            self, AUTOCOMPLETE, self.discord.commands.invocation(self.channel.guild.id, path, options, (option, typed))
        )

    def click(self, target, label):
        """Press the button with this label on a Message or an Answer."""
        message = _message(target)
        for button in message.components:
            if button.get("label") == label and not button.get("disabled"):
                return self.use(message, button)
        raise LookupError(f"No enabled button {label!r} among {message.components}")

    def select(self, target, *picks, placeholder=None):
        """Pick options by label or value, in the first menu that offers them all."""
        message = _message(target)
        for menu in message.components:
            offered = {o[key]: o["value"] for key in ("label", "value") for o in menu.get("options", ())}
            if offered and offered.keys() >= set(picks) and placeholder in (None, menu.get("placeholder")):
                return self.use(message, menu, [offered[pick] for pick in picks])
        raise LookupError(f"No menu offers {picks} among {message.components}")

    def submit(self, answer, values=()):
        """Submit the modal of an Answer, with values by label or custom id. Other inputs keep their text."""
        unused = dict(values)
        components = [_filled(component, unused) for component in answer.modal["components"]]
        if unused:
            raise LookupError(f"No inputs {list(unused)} in {answer.modal}")
        data = {"custom_id": answer.modal["custom_id"], "components": components}
        return Interaction(self, MODAL, data, answer.interaction.source)

    def use(self, message, component, values=None):
        """Use one of a message's components. A menu takes the values that are picked."""
        data = {"custom_id": component["custom_id"], "component_type": component["type"]}
        return Interaction(self, COMPONENT, data if values is None else data | {"values": values}, message)
