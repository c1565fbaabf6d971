"""The help topics that hold in every game. A word in bold finds its topic too."""

from cogs.core.ui import dice_text
from cogs.core.ui.i18n import _
from rules import limits


def common_topics() -> dict[str, str]:
    return {
        _("Campaigns"): _(
            "A **campaign** is your group's ongoing game, with its GMs, its characters and its channels. Commands "
            "apply to the campaign of the channel that you type them in. A thread uses its channel's campaign, unless "
            "it has one of its own. /campaign use adds a channel, /campaign release removes one, and /campaign gm adds "
            "a **GM** (game master)."
        ),
        _("Characters"): _(
            "Each player can have several **characters**. Your **active character** is the one that commands use when "
            "you do not name one, and /character use switches to another. A character who is **lost** is out of the "
            "game and no longer rolls, unless a GM undoes it. A GM can put a **note** on a sheet with /character note. "
            "It is only a reminder, and does not change any roll."
        ),
        _("Scenes"): _(
            "A **scene** is what is happening now, in one channel or thread. When the GM ends it, temporary effects "
            "end too. Every character is either in a scene or on the **bench**, where nobody asks them to roll. A GM's "
            "own characters start there, **unseen** by the players, until /party unbench brings them in. If the GM "
            "carries on in another channel, the **party** moves there. /party split gives a **group** a scene of its "
            "own."
        ),
        _("Calls"): _(
            "A **call** is a card on which the GM asks characters to roll a **test** or **check**. Press **Roll** to "
            "roll for all your characters on it, or **My dice** to enter real dice. Until then it is a **waiting "
            "roll**. The GM can press **Roll for the rest**, or **excuse** someone: a character who is **excused** "
            "skips the roll, and nothing happens to them. If the reason for a roll is gone, the character **no longer "
            "has to roll**. Any other waiting rolls are made before time moves on."
        ),
        _("Cards"): _(
            "A **card** is a message from the bot that shows what happened: ✓ is a pass, ✗ is a failure, and … means "
            "that someone still has to roll. **Why?** shows you the arithmetic and the rule, and **More…** shows what "
            "else you can do. The number at the bottom is the card's **entry** in the **log**, which /log shows. A "
            "**modifier** is a bonus or penalty to the roll. A **house rule** is something that the bot decides "
            "because the game's own rules do not say."
        ),
        _("Screens"): _(
            "/sheet opens a player's **screen**, and /gm opens the GM's. Only you can see yours, and you can play the "
            "whole game with its buttons and menus. **Show the table** posts your **sheet** for everyone to see. The "
            "**board**, from /party pin, is a message that always shows how everyone is doing."
        ),
        _("Sources and range"): _(
            "A **source** of fear, such as a monster's **aura**, stays in the scene and affects everyone who is in "
            "**range**. That is the whole scene, unless the GM names only some characters. If it is **hidden**, the "
            "players see it as **something unseen** until the GM uses /reveal."
        ),
        _("Bestiary"): _(
            "A **threat** is a monster or horror that a GM can **prepare** before play, with a picture, text to **read "
            "aloud** and private notes. The **bestiary** is the list of them, and only GMs can see it. Use /bestiary "
            "to add, edit or import threats, and /frighten to **unleash** one on the party."
        ),
        _("Real dice"): _(
            "If you would rather throw your own dice, press **My dice** and type what they showed. The bot rolls any "
            "that you leave empty. In a command, type them in the **rolled** option, in the order they are needed: `14 "
            "3`. The card is marked “real dice”, and **Why?** shows what each die was used for. The setting "
            "**table-dice** can limit this to GMs."
        ),
        _("Dice notation"): dice_text.help_text(),
        _("Dice"): _(
            "A **d20** is a die with twenty sides, and likewise for **d4**, **d6**, **d8**, **d10** and **d100**. Each "
            "call says which die to roll, and whether high or low is good. The **target** is the number that you need. "
            "A **natural** roll is what the die itself shows, before any bonus. In some games the best rolls are a "
            "**critical** and the worst are a **fumble**."
        ),
        _("Chances"): _(
            "The percentage beside a waiting roll is the exact **chance** to pass it. /odds shows the **odds** of "
            "everything that the roll could lead to, and a GM's **forecast** looks several turns ahead."
        ),
        _("Time and turns"): _(
            "Game time moves only when the GM moves it. A **turn** is one **round** of 6 seconds, and **Next turn** "
            "begins the next one. /time skips ahead, and a **rest** ends the scene and lets a **night** pass. When "
            "time passes for the party, it also passes for characters on the bench."
        ),
        _("Undoing"): _(
            "A GM's /undo reverses the latest action in this channel, with all its consequences, and its card then "
            "says **Undone**. Use it again to go further back. With the `entry` option you can **undo** an earlier "
            "action, as long as nothing that it changed has changed again, or reverse an undo. If only the difficulty "
            "was wrong, /call correct keeps the dice, and the card says **Corrected**. You cannot undo pauses, or "
            "changes to a campaign's name, GMs, channels or who owns a character."
        ),
        _("Secrets"): _(
            "Only the person who rolled and the GMs see the dice and outcome of a **secret** roll. It still changes "
            "the sheet as usual, and everyone can see that. If a card says **numbers hidden**, the setting "
            "**show-numbers** keeps that character's numbers from you. In /log, players see what happened in other "
            "channels only if it concerns their own characters."
        ),
        _("Blind rolls"): _(
            "In a **blind roll** you press **Roll** as usual, but only the GMs learn how it went. Your sheet looks the "
            "same as before until a GM presses **Reveal** or uses /call reveal. To ask for one, a GM sets the `blind` "
            "option to True."
        ),
        _("Whispers"): _(
            "A **whisper** is a private message from the GM to some of the players, sent with /whisper. Everyone sees "
            "who it is for, but only those players and the GMs can press **Open** to read it."
        ),
        _("Recaps"): _(
            "A **recap** sums up what has happened to each character since the last one, with a chart. A **turning "
            "point** is a moment that changed them. A GM makes one with /recap, and sees it before it is posted. It "
            "leaves out secrets."
        ),
        _("Pausing"): _(
            "Anyone can **pause** the scene with /pause, for any reason. The bot does not show or store who did it. "
            "While the scene is **paused** nothing is rolled, until a GM presses **Resume**. The GM can still undo, "
            "remove a source of fear or end the scene."
        ),
        _("Play by post"): _(
            "For games played over days, the setting **deadline** gives each call a time limit in real time, and /call "
            "deadline changes it for one call. Anyone who has not rolled gets one **reminder** halfway. At the "
            "deadline the bot rolls for them or excuses them, depending on the setting **at-deadline**. A pause stops "
            "the clock. If a call has taken a while, the GM is pinged when its last roll is in."
        ),
        _("Being away"): _(
            "Use /away when you cannot play for a while. While you are **away**, your characters are not asked to "
            "roll. Use it again when you are **back**. You still have to make any roll that was already waiting. If "
            "you have not pressed anything in a scene, the bot asks the GM before it makes a roll that could take your "
            "character out of the game."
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
