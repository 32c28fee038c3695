"""Works out what an everyday sentence refers to, and so which plain facts and moves it means."""
