"""The only file that uses simcord's private names."""

import simcord

# An action that ends at once would otherwise cost a 50 ms poll.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002
