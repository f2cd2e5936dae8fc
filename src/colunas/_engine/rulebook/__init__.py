"""One module for each part of the rules page.

========================== =====================================================================
Setting up                 `setting_up`
A turn, and victory        `turns`, and `drawing` for the deck
Placing                    `placing`; a column itself knows what it accepts
Cancelling                 `cancelling`
Cancelling as a response   `responses`
Effects                    `effects`, and `follow_ups` for the choices that they ask for
Comparing columns          `_model.lanes`; a column itself knows how strong it is
Crazy Odds                 `crazy_odds`, and `shields`
========================== =====================================================================

For each kind of action, ``list_…`` gives the legal ones, ``check_…`` gives the refusal or None,
and a function named after the deed carries it out.
"""
