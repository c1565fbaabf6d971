"""A secret reaches no player by any path, until the GM gives it away."""

from dataclasses import dataclass

from rules.model.events import CheckRolled, NoteAdded, ReadAloud, SceneMoved, SourceRevealed, ThreatRemoved, WhisperSent
from rules.model.journal import Viewer
from tests.support.watchers.reading import NewMessages, answered_with, body_of

SOURCE_NAMES = ("source", "creature")


@dataclass
class Secret:
    kind: str
    knowers: frozenset = frozenset()
    """The players who may know it."""
    of: str = ""
    """The name of the source or threat that it belongs to."""
    character: int | None = None
    """The unseen character on whose sheet it is."""


class SecretsAreKept:
    """Takes each made-up word that was typed as a secret for a marker, and looks for it in all that players get.

    What is secret follows from the options that were typed, and never from what the bot made of them.
    """

    def __init__(self, world, channels, campaign):
        self.world, self.campaign, self.new_messages = world, campaign, NewMessages(world, channels)
        self.readers = {channel.id: frozenset(player.id for player in players) for channel, players in channels.items()}
        self.players = frozenset(player.id for player in world.players)
        self.secrets = {}
        self.whispers = {}
        """The entry of each whispered word."""

    async def __call__(self, move):
        before, self.campaign = self.campaign, await self.world.campaign()
        for option, word in move.words.items():
            if secret := self._secret(move, option, before):
                self.secrets[word] = secret
        if move.user.id == self.world.gm.id and "like" not in move.words:  # the GM says it of something else
            self.secrets = {w: s for w, s in self.secrets.items() if w not in move.options.get("like", "")}
        for number in range(before.entries + 1, self.campaign.entries + 1):
            entry = await self.world.store.journal.entry(self.campaign, number)
            self._give_away(move, entry, before)
            self._assert_dice_are_kept(move, entry)
        await self._follow_whispers(move)
        self.assert_kept(answered_with(move), {move.user.id})
        for channel, message in self.new_messages():
            self.assert_kept(body_of(message), filter(message.visible_to, self.readers[channel.id]))
        if move.answer and not move.control and not (move.answer.result.ephemeral or move.answer.result.modal):
            self.assert_kept(move.options, self.readers[move.user.channel.id])  # anyone can open a public command

    def assert_kept(self, shown, readers):
        if readers := self.players.intersection(readers):
            text = str(shown).casefold()
            for word, secret in self.secrets.items():
                assert word not in text or readers <= secret.knowers, f"{word}, {secret}, has leaked in {shown}"

    async def _follow_whispers(self, move):
        """A whisper is for whoever plays the characters on its card, and for nobody once it is undone."""
        if move.command == "whisper" and move.entry and "text" in move.words:
            self.whispers[move.words["text"]] = move.entry
        for word, number in self.whispers.items() if move.entry else ():
            entry = await self.world.store.journal.entry(self.campaign, number)
            told = [fact.character for fact in entry.standing if isinstance(fact.event, WhisperSent)]
            self.secrets[word] = Secret("whisper", frozenset(map(self.campaign.owner_of, told)))

    def _assert_dice_are_kept(self, move, entry):
        """A die is as secret as its roll, whoever rolled it. Cards, logs and exports all show what a viewer sees."""
        is_psychosis = move.options.get("track") == "psychosis"
        if is_psychosis or move.options.get("secret"):
            for player in self.players if is_psychosis else self.players - {move.user.id}:
                seen = Viewer(entry.channel, player).sees(self.campaign, entry)
                assert "Die(" not in str(seen), f"a secret die has leaked in {seen}"

    def _secret(self, move, option, campaign):
        options, own, gm = move.options, frozenset({move.user.id}), move.user.id == self.world.gm.id
        name = next((options[key] for key in (*SOURCE_NAMES, "name") if key in options), "")
        if move.command.endswith(" prepare"):
            return Secret(f"threat's {option}", own, name)
        if gm and move.command.endswith(" create") and "player" not in options:
            created = self.campaign.characters.keys() - campaign.characters.keys()
            return Secret("unseen character", character=None if option == "name" else min(created, default=None))
        if gm and move.command == "character rename":
            unseen = any(c.unseen and c.name == options.get("character") for c in campaign.characters.values())
            return Secret("unseen character") if unseen else None
        if options.get("gms-only"):
            return Secret("GMs' note", own)
        if options.get("track") == "psychosis" and option in ("notes", "reason"):
            return Secret(f"Psychosis {option}", own)
        if option == "reason" and options.get("secret"):
            return Secret("secret roll's reason", own)
        names_source = option in (*SOURCE_NAMES, "like") and move.command.endswith((" call", " apply"))
        if names_source and (options.get("hidden") or (options.get("secret") and "hidden" not in options)):
            return Secret(f"hidden {option}", own, name)
        readers = self.readers[move.user.channel.id]
        if readers != self.players and option == "reason":
            return Secret("private channel's reason", readers)
        if readers != self.players and names_source:  # whoever has a character there learns what it faces
            return Secret("private channel's source", readers | {p.id for p in self.world.players[:3]}, name)
        return None

    def _give_away(self, move, entry, before):
        """Forget the secrets that the GM has told with this entry."""
        events = [fact.event for fact in entry.facts]
        told = [character.name for character in self.campaign.characters.values() if not character.unseen]
        told += [event.text for event in events if isinstance(event, ReadAloud)]
        rolls = [fact.event for fact in entry.facts if isinstance(fact.event, CheckRolled) and not fact.blind]
        stakes_known = str([roll.check for roll in rolls])
        told += [event.name for event in events if type(event) is NoteAdded]
        sources = [event.name for event in events if isinstance(event, SourceRevealed)]
        if move.user.id == self.world.gm.id and not move.command.endswith(" prepare"):
            named = f"{events} {entry.reason} {move.options}"
            for threat in before.threats.values():
                hidden = move.options.get("hidden", threat.keep_hidden or move.options.get("secret"))
                if threat.name in named and not hidden and ThreatRemoved(threat.name) not in events:
                    sources.append(threat.name)
        public = self.readers[move.user.channel.id] == self.players
        for word, secret in list(self.secrets.items()):
            with_its_source = secret.of in sources and secret.kind not in ("threat's notes", "threat's read-aloud")
            brought_out = public and secret.kind == "private channel's source"
            brought_out &= SceneMoved() in events or any(secret.of == value for value in move.options.values())
            has_appeared = not getattr(self.campaign.characters.get(secret.character), "unseen", True)
            was_rolled = secret.kind == "threat's loss" and word in stakes_known
            if with_its_source or brought_out or has_appeared or was_rolled or any(word in text for text in told):
                del self.secrets[word]
