"""The wording of what all games share, in one snapshot for each scene of play."""


async def test_starting_out(world, snapshot):
    answers = [
        await world.gm.does("help"),
        await world.gm.does("campaign create", name="The Long Dark", ruleset="symbaroum"),
        await world.players[0].does("help"),
        await world.players[0].does("symbaroum create", name="Karla", resolute=10, cunning=7),
        await world.players[0].does("character rename", name="Kara"),
        await world.players[0].does("symbaroum edit", steadfast=True),
        await world.gm.does("character list"),
        await world.gm.does("help", topic="/rest"),
    ]
    assert [answer.screen for answer in answers] == snapshot


async def test_a_call_from_start_to_end(table, snapshot):
    call = await table.gm.does("dismay apply", level=1, creature="Wisp")
    await table.players[1].does("symbaroum check", rolled="14 2")
    await table.gm.does("call excuse", who="Orlan")
    screens = [call.card.screen, (await table.players[1].clicks(call, "Why?")).screen]
    for user, command in ((table.gm, "gm"), (table.players[0], "sheet"), (table.players[0], "odds"), (table.gm, "log")):
        screens.append((await user.does(command)).screen)
    question = await table.gm.does("scene end")
    screens += [question.screen, (await table.gm.clicks(question, "Excuse them")).screen, call.card.screen]
    assert screens == snapshot


async def test_an_undone_result(table, snapshot):
    result = await table.players[1].does("symbaroum check", degree="hard", faces=[14, 2])
    await table.gm.does("undo")
    assert result.card.screen == snapshot


async def test_the_bestiary(table, snapshot):
    answers = [await table.gm.does("bestiary"), await table.gm.tries("frighten", threat="Wraith")]
    answers.append(await table.gm.does("symbaroum prepare", name="Wraith", level=1, read_aloud="Cold.", hidden=True))
    answers += [await table.gm.does("bestiary"), await table.gm.does("frighten", threat="Wraith")]
    assert [answer.screen for answer in answers] == snapshot
