"""The rules of the game.

A move flows through the engine like this. `reducer` looks up the state's phase and the action's
type in `transitions`, the one table of what each phase takes. The entry there names three
functions of the `rulebook`: one lists such actions, one checks a given action, and one carries it
out. If the check gives no refusal, the reducer copies the state to a `Draft`, lets the third
function change the draft, and freezes the draft into the next state. Events are collected only
when the caller asks for them. `legal_actions` and `why_illegal` use the first two functions of
the same table, so the three answers cannot drift apart.

Listing and checking see only what the player to act knows, which is why they also work on a view.
All other modules here are built on those three calls, and hold no rule of play.
"""
