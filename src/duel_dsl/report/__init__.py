"""Results → terminal, JSON, JUnit and HTML."""
