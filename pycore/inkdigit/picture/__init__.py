"""Pictures to pieces of ink, in NumPy alone: `page.clean` finds the writing, and `pieces.cut_up` parts it."""
