"""The screens, dialogs and views that all puzzles share."""
