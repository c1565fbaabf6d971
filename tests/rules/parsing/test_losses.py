"""Losses as books print them."""

import pytest

from rules.parsing.losses import bare_loss
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("printed", "loss"),
    [
        ("1/1D6.", "1/1D6"),
        ("0/1D4 SAN", "0/1D4"),
        ("SAN Loss: 1D8/1D20. ", "1D8/1D20"),
        ("1/1D6+1 Sanity points.", "1/1D6+1"),
        ("0/1 SAN to see the portrait blink.", "0/1"),
        ("1D10/1D100 to witness its true shape (see above).", "1D10/1D100"),
        ("1/max(2, 1d6)", "1/max(2, 1d6)"),
    ],
)
def test_words_that_change_nothing_are_left_out(printed, loss):
    assert bare_loss(printed) == loss


@pytest.mark.parametrize(
    "printed",
    [
        "1/1D4 SAN per minute.",
        "1/1D4 to hear it, each round",
        "1/1D8 SAN [helplessness].",
        "1/1D6 to see a small one, 1/1D8 to see a large one.",
        "1D6/1D20 to witness it. Touching it costs more.",
        "1/1D6, doubled at night",
        "None",
    ],
)
def test_words_that_may_change_the_loss_are_refused(printed):
    with pytest.raises(Refusal, match="words that I cannot apply"):
        bare_loss(printed)
