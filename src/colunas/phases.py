"""The ten phases. A state's ``phase`` says what the game waits for, and is public."""

from colunas._model.phases import (
    DestroyingCards,
    DestroyingColumn,
    Discarding,
    Main,
    Over,
    Phase,
    Responding,
    Reviving,
    Shielding,
    SwappingColumns,
    Trading,
)

__all__ = [
    "DestroyingCards",
    "DestroyingColumn",
    "Discarding",
    "Main",
    "Over",
    "Phase",
    "Responding",
    "Reviving",
    "Shielding",
    "SwappingColumns",
    "Trading",
]
