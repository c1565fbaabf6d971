"""The one exception whose text is the reply."""


class Refusal(Exception):
    """Why something was not done, and what to do next.

    The template is ours and may name commands. Whatever a person typed goes in `values`, one for each
    `{}`, so that it can be shown as plain text.
    """

    def __init__(self, template: str, *values: object) -> None:
        super().__init__(template, *values)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(*self.values)

    def within(self, template: str, *values: object) -> "Refusal":
        """The same refusal, after words that say where it arose."""
        return Refusal(template + self.template, *values, *self.values)
