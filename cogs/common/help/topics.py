"""The help topics that hold in every game."""

from rules import limits

TOPICS = {
    "Campaigns": (
        "A **campaign** has one game, its GMs, its characters and its channels. The channel says which campaign "
        "is meant, and a thread follows its channel unless it has a campaign of its own. /campaign use adds a "
        "channel, /campaign release drops one, and /campaign gm adds a **GM**."
    ),
    "Scenes": (
        "A **scene** is in one channel or thread, and holds the turn count and the auras or sources. Everyone is "
        "in one scene or on the **bench**. When the GM plays on in another channel of the campaign, the party's "
        "scene moves there. /party split gives a group its own scene in a thread, until /party rejoin."
    ),
    "Calls": (
        "A **call** is a card of tests that are **owed**. **Roll** rolls for all your characters on it, and "
        "**Enter my dice** takes real ones. The percentage is the chance to pass. The GM can **Roll for the "
        "rest**, **excuse** someone, or use /call repost. A test whose cause has gone is dropped, and any "
        "other is rolled before time moves on."
    ),
    "Real dice": (
        "Give **rolled** the faces that you threw, in the order they are needed: `14 3`. The bot rolls any "
        "that are missing, and says which went unused. The setting **table-dice** can keep this to GMs."
    ),
    "Time": (
        "Game time moves only when the GM moves it: /turn is one **round** of 6 seconds, /time is a jump, and "
        "/rest ends the scene and adds 8 hours. In the party's scene, a jump or a **rest** reaches the bench too."
    ),
    "Undo": (
        "/undo takes back this channel's latest action whole, and can be repeated. With an `entry` it takes "
        "back an earlier one, if nothing that it changed has changed since. Picking an undo takes the undo "
        "back. Rights, a campaign's name and pauses are not undone. A card's number stands at its foot."
    ),
    "Secrets": (
        "The dice and outcome of a **secret** roll are shown to whoever rolled, and to GMs in /log. What it "
        "does to the sheet is the same, and visible. A **hidden** aura keeps its name from players. What "
        "happens in one channel is in a player's log elsewhere only where it concerns their own characters."
    ),
    "Pause": (
        "Anyone can use /pause to stop the scene. Who did it is neither shown nor stored. Turns, calls and "
        "rolls wait until a GM presses **Resume**. The GM can still undo, lift an aura or end the scene."
    ),
    "Limits": (
        f"{limits.CAMPAIGNS} campaigns a server, and {limits.CAMPAIGNS_BY_ONE_PERSON} made by one person. "
        f"{limits.CHARACTERS} characters a campaign, {limits.CHARACTERS_OF_ONE_PLAYER} a player and "
        f"{limits.CHARACTERS_IN_A_SCENE} in a scene. {limits.SOURCES_IN_A_SCENE} auras or sources in a scene. "
        f"Names have {limits.NAME} characters, and numbers stay within ±{limits.NUMBER}."
    ),
}
