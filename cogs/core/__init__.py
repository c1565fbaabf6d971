"""What all cogs share: handling a request, drawing a card, and delivering it."""
