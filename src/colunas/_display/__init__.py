"""Words and boards. Everything here is made from what one viewer may know."""
