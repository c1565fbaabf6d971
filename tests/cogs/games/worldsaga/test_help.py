"""/help explains the terms on this game's cards."""

TOPICS = {
    "Courage": "Courage",
    "Spiritual damage": "Courage",
    "Fear": "Fear",
    "Frightened": "Fear",
    "Resolve": "Tests and Resolve",
    "target": "Tests and Resolve",
    "critical success": "Tests and Resolve",
    "critical failure": "Tests and Resolve",
    "complication": "Tests and Resolve",
    "by the book": "Tests and Resolve",
    "Bane": "Banes and Boons",
    "Boon": "Banes and Boons",
    "modifiers": "Banes and Boons",
    "Confront Fear": "Confront Fear",
    "takes heart": "Confront Fear",
    "Losing Control": "Losing Control",
    "holds on": "Losing Control",
    "faints": "Losing Control",
    "Uncontrolled": "Uncontrolled and Unconscious",
    "Unconscious": "Uncontrolled and Unconscious",
    "Trauma": "Traumas",
    "Apathetic": "Traumas",
    "WIL": "Traumas",
    "maximum Courage": "Traumas",
    "lost": "Fourth Trauma",
    "suppressed": "Treat Trauma",
    "Suppress Trauma": "Suppress Trauma",
    "Valiant pass": "Valiant Actions",
    "Valiant reroll": "Valiant Actions",
    "Assess Conviction": "Recovery",
    "Share Spirit": "Recovery",
    "Comfort Fears": "Recovery",
    "Calm Ally": "Recovery",
    "Inspire": "Recovery",
}


async def test_each_term_on_a_card_finds_the_topic_that_explains_it(saga):
    answers = {term: await saga.gm.does("help", topic=term) for term in TOPICS}
    assert {term: answer.text.splitlines()[0] for term, answer in answers.items()} == TOPICS
