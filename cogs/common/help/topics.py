"""The help topics that hold in every game. A word in bold finds its topic too."""

from cogs.core.ui import dice_text
from cogs.core.ui.i18n import _
from rules import limits


def common_topics() -> dict[str, str]:
    return {
        _("Campaigns"): _(
            "A **campaign** has one game, its GMs, its characters and its channels. The channel says which campaign "
            "is meant, and a thread follows its channel unless it has a campaign of its own. /campaign use adds a "
            "channel, /campaign release drops one, and /campaign gm adds a **GM**."
        ),
        _("Scenes"): _(
            "A **scene** is in one channel or thread, and counts the turns. Everyone is in one scene or on the "
            "**bench**, and a GM's own characters are **unseen** until /party unbench brings them in. When the GM "
            "plays on "
            "in another channel, the **party** moves there. /party split gives a **group** its own scene."
        ),
        _("Calls"): _(
            "A **call** is a card that asks for a **test** or **check**, which is then **owed**. **Roll** rolls for "
            "all "
            "your characters on it, and **My dice** takes real ones. The GM can **Roll for the rest** or **excuse** "
            "someone. A roll whose **cause** has gone is dropped, and any other is rolled before time moves on."
        ),
        _("Cards"): _(
            "A **card** shows what happened: ✓ is a pass, ✗ a failure, and … still has to roll. **Why?** shows you the "
            "arithmetic and the rule, and **More…** what else you can do about it. The number at its foot is its "
            "**entry** in the **log**. A **house rule** is a number that the game's own text does not give."
        ),
        _("Screens"): _(
            "/sheet is a player's **screen**, and /gm the GM's. Only you see yours, and all play can be done from it. "
            "The **board**, from /party pin, shows the whole table how everyone stands."
        ),
        _("Sources and range"): _(
            "A **source** of fear stays in the scene, and **reaches** those in its **range**: everyone, unless the GM "
            "names some. A **hidden** one is **something unseen** to the players, until the GM reveals it."
        ),
        _("Bestiary"): _(
            "A GM can **prepare** a **threat** before play, with text to **read aloud** and notes of their own. "
            "/bestiary lists, edits and imports them, and /frighten unleashes one. Players learn nothing of them."
        ),
        _("Real dice"): _(
            "**My dice** has a field for each die that may be needed, and the bot rolls any that you leave empty. On a "
            "command, give **rolled** the faces in the order they are needed: `14 3`. The card says what each was used "
            "for. The setting **table-dice** can keep this to GMs."
        ),
        _("Dice notation"): dice_text.help_text(),
        _("Dice"): _(
            "A **d20** is a die of twenty sides, and so on for **d4**, **d6**, **d8**, **d10** and **d100**. Each call "
            "says which to roll, and whether high or low is good."
        ),
        _("Chances"): _(
            "The percentage beside an owed roll is the exact **chance** to pass it. /odds shows the **odds** of all "
            "that may follow, and a GM's **forecast** looks several turns ahead."
        ),
        _("Time and turns"): _(
            "Game time moves only when the GM moves it. A **turn** is one **round** of 6 seconds, /time is a jump, and "
            "a **rest** ends the scene and adds a **night**. In the party's scene, time passes on the bench too."
        ),
        _("Taking back"): _(
            "/undo takes back this channel's latest action whole, and can be repeated. With an `entry` it takes back "
            "an earlier one, if nothing that it changed has changed since. The card then says **taken back**. "
            "Picking an undo takes the undo back. Rights, a campaign's name and pauses are not undone."
        ),
        _("Secrets"): _(
            "The dice and outcome of a **secret** roll are shown to whoever rolled, and to GMs. What it does to the "
            "sheet is the same, and visible. What happens in one channel is in a player's log elsewhere only where it "
            "concerns their own characters. A GM's /whisper can be opened only by the players it is for, and by GMs."
        ),
        _("Pausing"): _(
            "Anyone can **pause** the scene with /pause. Who did it is neither shown nor stored. Nothing is rolled "
            "while it is **paused**, until a GM presses **Resume**. The GM can still undo, end a source or end the "
            "scene."
        ),
        _("Play by post"): _(
            "The setting **deadline** gives each call a time limit, in real time, and /call deadline changes one "
            "call's. "
            "Those who owe get one **reminder** half-way. At the deadline the bot rolls for them or excuses them, as "
            "**at-deadline** says. A pause stops the clock. The GM is pinged when a slow call's last roll is in."
        ),
        _("Being away"): _(
            "/away takes your characters out of calls and auras while you are **away**, and brings them **back**. "
            "A roll that you already owe stays owed. If you have pressed nothing in a scene, the bot asks the GM "
            "before it makes a roll that could lose your character."
        ),
        _("Limits"): _(
            "Campaigns: {campaigns} on a server, and {own_campaigns} made by one person.\n"
            "Characters: {characters} in a campaign, {own_characters} for a player, and {in_scene} in a scene.\n"
            "Auras or sources in a scene: {sources}. Threats in the bestiary: {threats}.\n"
            "Letters in a name: {name}. Numbers stay within ±{number}.",
            campaigns=limits.CAMPAIGNS,
            own_campaigns=limits.CAMPAIGNS_BY_ONE_PERSON,
            characters=limits.CHARACTERS,
            own_characters=limits.CHARACTERS_OF_ONE_PLAYER,
            in_scene=limits.CHARACTERS_IN_A_SCENE,
            sources=limits.SOURCES_IN_A_SCENE,
            threats=limits.THREATS,
            name=limits.NAME,
            number=limits.NUMBER,
        ),
    }
